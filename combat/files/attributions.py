"""The statements that the SRD's licence asks for. They are in English, like the text they credit.

A figure from the SRD has one in its notes, so that it travels with every copy and export.
"""

OF_SRD = {
    "5.2": (
        "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards"
        " of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed"
        " under the Creative Commons Attribution 4.0 International License, available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode."
    ),
    "5.1": (
        "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by"
        " Wizards of the Coast LLC and available at"
        " https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed"
        " under the Creative Commons Attribution 4.0 International License available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode."
    ),
}


def removed_from(notes: str) -> str:
    """What the GM has written. Otherwise a search for "common" would find every monster."""
    for statement in OF_SRD.values():
        notes = notes.replace(statement, "")
    return notes.strip()
