"""How "Recently deleted" names each thing."""

from combat.models import Deletion
from rules.basics.text import Text, counted

Kind = Deletion.Kind

KINDS: dict[str, Text] = {
    Kind.ENCOUNTER: Text("Encounter"),
    Kind.HERO: Text("Member of the party"),
    Kind.FIGURE: Text("Figure of the library"),
    Kind.OVERWRITTEN: Text("Overwritten in the library"),
    Kind.EDIT: Text("Undone edit of a hero"),
    Kind.ABILITY: Text("Ability"),
    Kind.KEPT_ABILITY: Text("Ability"),
    Kind.REST: Text("Party"),
    Kind.PORTRAIT: Text("Portrait"),
    Kind.MAP: Text("Map picture"),
    Kind.HANDOUT: Text("Handout"),
}


def title(deletion: Deletion) -> Text:
    name, details = deletion.name, deletion.details
    if deletion.kind == Kind.PORTRAIT:
        return Text("Portrait of {name}", name=name)
    if deletion.kind == Kind.REST:
        return Text("The wounds before the last rest")
    if deletion.kind == Kind.MAP:
        return Text("Map picture of {name} ({area})", name=details["encounter_name"], area=name)
    if deletion.kind == Kind.ABILITY:
        return Text("{name}, an ability of {figure}", name=name, figure=details["figure"])
    if deletion.kind in (Kind.OVERWRITTEN, Kind.EDIT):
        if details.get("unnamed"):
            return counted(
                "Earlier values of {names} and {count} other figure",
                "Earlier values of {names} and {count} other figures",
                details["unnamed"],
                names=name,
            )
        return Text("Earlier values of {names}", names=name)
    return Text("{text}", text=name)
