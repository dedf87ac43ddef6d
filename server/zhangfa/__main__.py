from zhangfa.cli import main

main(prog_name="zhangfa")
