"""The buttons for attacks, their damage, and defending against them."""

from dataclasses import replace
from functools import partial

from django.http import QueryDict

from builder.forms.fields import cleaned
from builder.forms.play import attacks as forms
from builder.forms.play.steps import KeyForm, RealDiceForm
from builder.forms.play.table import NOT_A_CHOICE, LogEntryForm, RollOptionsForm
from builder.models import Campaign, Character
from builder.operations.play import attacking
from builder.operations.play.performing import Action
from builder.operations.play.steps import PlayStep
from builder.queries.played import played
from builder.views.play.handlers import Handler
from builder.views.play.steps import Reader, for_character, for_combatant
from rules import play
from rules.core.fields import RefusedError
from rules.play import Fight, FightStep, Roller, Use
from rules.play.attacking import open_attack
from rules.play.choosing import defenses_for, with_aim


def _attack(data: QueryDict) -> PlayStep:
    pick = forms.ChoiceForm(data).pick()
    use = replace(forms.AttackUseForm(data).use(), distances=forms.AreaForm(data).distances())

    def take(fight: Fight, combatant: str, roller: Roller) -> FightStep:
        who = fight[combatant]
        return play.attack(fight, combatant, with_aim(who, pick.choice(who)), use, roller)

    return PlayStep(take, gm_only=use.no_roll)


def _check_attacker(fight: Fight, combatant: str) -> None:
    if open_attack(fight).attacker != combatant:
        raise RefusedError("That attack is someone else's.")


def _apply_maneuver(fight: Fight, combatant: str, roller: Roller) -> FightStep:
    _check_attacker(fight, combatant)
    return play.apply_maneuver(fight, roller)


def _cover(data: QueryDict, *, gm_only: bool) -> PlayStep:
    """A player says who is in an area only if it has strayed."""
    form = forms.AreaForm(data)
    targets, distances = form.targets(), form.distances()

    def take(fight: Fight, combatant: str, roller: Roller) -> FightStep:
        _check_attacker(fight, combatant)
        if not gm_only and open_attack(fight).check.success:
            raise RefusedError("It landed where it was aimed.")
        return play.cover(fight, targets, distances, roller)

    return PlayStep(take, gm_only=gm_only)


def _defend(data: QueryDict) -> PlayStep:
    key = cleaned(KeyForm(data))["key"]

    def take(fight: Fight, combatant: str, roller: Roller) -> FightStep:
        if not (choice := defenses_for(fight[combatant]).get(key)):
            raise RefusedError(NOT_A_CHOICE)
        return play.attack(fight, combatant, choice, Use(power=key), roller)

    return PlayStep(take)


def _raise_defense(data: QueryDict) -> PlayStep:
    use = Use(power=cleaned(KeyForm(data))["key"])
    return PlayStep(lambda fight, who, roller: play.raise_defense(fight, who, use, roller))


def _dive(data: QueryDict) -> PlayStep:
    metres = cleaned(forms.DiveForm(data))["metres"]
    return PlayStep(lambda fight, who, roller: play.dive_for_cover(fight, who, metres, roller))


def _presence(data: QueryDict) -> PlayStep:
    given = cleaned(forms.PresenceForm(data))
    attack = partial(play.presence_attack, extra=given["extra"], bystanders=given["bystander"])
    return PlayStep(lambda fight, who, roller: attack(fight, who, given["target"], roller))


_READERS: dict[str, Reader] = {
    "attack": _attack,
    "apply-maneuver": lambda data: PlayStep(_apply_maneuver),
    "strayed": partial(_cover, gm_only=False),
    "cover": partial(_cover, gm_only=True),
    "take-aim": lambda data: PlayStep(lambda fight, who, roller: play.take_aim(fight, who)),
    "escape": lambda data: PlayStep(play.escape_grab),
    "let-go": lambda data: PlayStep(lambda fight, who, roller: play.let_go(fight, who)),
    "pick-up": lambda data: PlayStep(lambda fight, who, roller: play.pick_up(fight, who)),
    "defend": _defend,
    "raise-defense": _raise_defense,
    "dive": _dive,
    "presence": _presence,
}


def damage(data: QueryDict, campaign: Campaign) -> Action:
    return partial(attacking.damage, options=forms.DamageForm(data).options())


def rule_on_hit(data: QueryDict, campaign: Campaign) -> Action:
    return partial(attacking.rule_on_hit, conditions=forms.DamageForm(data).options().conditions)


def from_sheet(data: QueryDict, character: Character) -> Action:
    """The modifier among the sheet's rolls is to hit, so the required roll takes none."""
    return partial(
        attacking.attack_from_sheet,
        character=character,
        fighter=played(character).fighter,
        pick=forms.ChoiceForm(data).pick(),
        use=replace(forms.AttackUseForm(data).use(), modifier=0),
        options=RollOptionsForm(data).options(),
        typed=RealDiceForm(data).typed(),
    )


def _sheet_damage(data: QueryDict, character: Character) -> Action:
    form = forms.SheetDamageForm(data)
    return partial(attacking.sheet_damage, character=character, key=cleaned(form)["entry"], options=form.options())


def _no_damage(data: QueryDict, character: Character) -> Action:
    return partial(attacking.drop_sheet_damage, character=character, key=cleaned(LogEntryForm(data))["entry"])


FOR_A_MEMBER = {name: partial(for_combatant, read) for name, read in _READERS.items()}
FOR_A_CHARACTER: dict[str, Handler[Character]] = {
    "attack": from_sheet,
    "damage": _sheet_damage,
    "no-damage": _no_damage,
    **{name: partial(for_character, _READERS[name]) for name in ("escape", "let-go", "pick-up")},
}
