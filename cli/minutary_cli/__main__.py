from minutary_cli.main import main

main()
