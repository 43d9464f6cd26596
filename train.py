"""The same as `keras-absa train`."""

import sys

from keras_absa.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
