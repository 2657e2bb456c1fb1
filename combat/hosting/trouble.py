"""Why a command cannot go on. Whoever runs the server reads this in a terminal, in English."""


class Trouble(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message}\n{hint}".strip())
