"""When the fight is over (M31)."""

from rules.api import Prompt, Text, ending
from rules.melee.mechanics.fighters import active_fighters, standing_fighters
from rules.melee.state import Fighter, Melee, MeleeDraft


def is_contested(fight: Melee) -> bool:
    """Whether two sides are still in sight of each other."""
    return ending.is_contested(active_fighters(fight))


def hidden_foes(fight: Melee) -> list[Fighter]:
    """The hidden fighters who alone keep the fight from being over, if there are such."""
    return ending.hidden_foes(standing_fighters(fight))


def finish(draft: MeleeDraft) -> None:
    """End the fight. Those in sight win, or else those whom players know to be hiding."""
    fight = draft.fight
    known = [fighter for fighter in standing_fighters(fight) if not fighter.secret]
    ending.finish(draft, active_fighters(fight) or known)


def hidden_foes_prompt(fight: Melee) -> Prompt:
    """Ask the GM whether the hidden foes come out or the fight ends."""
    hidden = hidden_foes(fight)
    rulings = {
        "join": ending.Ruling(
            Text("They join the fight"), ending.reveal_all(hidden), Text("Reveal them")
        ),
        "end": ending.Ruling(Text("End the fight"), finish),
    }
    prompt = ending.hidden_foes_prompt(Text("Only hidden foes are left"), "M31", rulings, hidden)
    prompt.about = str(fight.clock)
    prompt.basis = [fighter.id for fighter in hidden]
    return prompt


def overtime_prompt(fight: Melee) -> Prompt:
    """Offer the GM a draw, because the time limit is reached."""

    def restart() -> None:
        fight.state.overtime = False

    # The clock already shows the second that has yet to be fought.
    title = Text("No decision after {seconds} seconds", seconds=fight.clock - 1)
    prompt = ending.stalemate_prompt(fight, "overtime", title, "M31", restart)
    prompt.about = str(fight.clock)
    return prompt
