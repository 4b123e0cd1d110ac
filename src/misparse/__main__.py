from misparse.cli import main

main(prog_name="misparse")
