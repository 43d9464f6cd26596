from keras_absa.cli.main import main

raise SystemExit(main())
