from sequelae.cli import main

raise SystemExit(main())
