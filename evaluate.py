"""The same as `keras-absa evaluate`."""

import sys

from keras_absa.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
