"""The buttons for Powers, pools, lasting effects and time. Each works for a character and for a combatant."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import QueryDict

from builder.forms.fields import cleaned
from builder.forms.play import steps as forms
from builder.forms.play.table import ButtonForm
from builder.models import Campaign, Character
from builder.operations.play import steps
from builder.operations.play.performing import Action
from builder.operations.play.steps import PlayStep, SentStep
from builder.queries.played import played
from builder.views.play.handlers import Handler, combatant_in
from rules import play
from rules.play import Combatant, Condition, Fight, FightStep, Roller
from rules.play.actions import stun_end_and_body
from rules.play.fight import line_hiding_npc, update_combatant
from rules.play.underway import has_lost_its_target

Reader = Callable[[QueryDict], PlayStep]


def _key(data: QueryDict) -> str:
    return str(cleaned(forms.KeyForm(data))["key"])


def _effect(data: QueryDict) -> int:
    return int(cleaned(forms.EffectForm(data))["effect"])


def _use(data: QueryDict) -> PlayStep:
    use = forms.UseForm(data).use()
    return PlayStep(
        lambda fight, who, roller: play.use_power(fight, who, use, roller), use.targets, gm_only=use.no_roll
    )


def _finish(data: QueryDict) -> PlayStep:
    """A new target counts only in place of one who has left the fight."""
    new = forms.UseForm(data).use().targets

    def take(fight: Fight, combatant: str, roller: Roller) -> FightStep:
        return play.finish_use(
            fight, combatant, roller, targets=new if new and has_lost_its_target(fight, combatant) else None
        )

    return PlayStep(take)


def _with_key(take: Callable[[Fight, str, str, Roller], FightStep], **options: bool) -> Reader:
    def read(data: QueryDict) -> PlayStep:
        key = _key(data)
        return PlayStep(lambda fight, who, roller: take(fight, who, key, roller), (), **options)

    return read


def _changing(change: Callable[[Combatant], Condition], words: str) -> PlayStep:
    """For a change that is only a note on the character. `words` follow its name in the log."""

    def take(fight: Fight, combatant: str, roller: Roller) -> FightStep:
        who = fight[combatant]
        return update_combatant(
            fight, replace(who, condition=change(who)), [line_hiding_npc(who, f"{who.name} {words}.")]
        )

    return PlayStep(take, takes_time=False)


def _prepare(data: QueryDict) -> PlayStep:
    posted = cleaned(forms.PoolForm(data))
    return PlayStep(lambda fight, who, roller: play.prepare(fight, who, posted["key"], posted["slot"], roller))


def _save_list(data: QueryDict) -> PlayStep:
    posted = cleaned(forms.PoolForm(data))
    return _changing(
        lambda who: play.save_list(who, posted["name"], posted["key"], posted["slot"]), "saves a list of spells"
    )


def _forget_list(data: QueryDict) -> PlayStep:
    posted = cleaned(forms.PoolForm(data))
    return _changing(partial(play.forget_list, name=posted["name"], pool=posted["key"]), "removes a list of spells")


def _refilling(data: QueryDict) -> PlayStep:
    posted = cleaned(forms.RefillingForm(data))
    words = f"has a Reserve that {'can' if posted['refilling'] else 'cannot'} recover now"
    return _changing(
        lambda who: play.set_refilling(who.condition, who.fighter, posted["key"], refilling=posted["refilling"]), words
    )


def _breakout(data: QueryDict) -> PlayStep:
    effect = _effect(data)
    return PlayStep(
        lambda fight, who, roller: play.roll_breakout(fight, who, effect, roller), gm_only=True, takes_time=False
    )


def _passing_time(data: QueryDict, *, resting: bool) -> PlayStep:
    seconds = forms.TimeForm(data).seconds()

    def take(fight: Fight, combatant: str, roller: Roller) -> FightStep:
        after, (opening, *log) = play.pass_time(fight, seconds, roller.die, resting=resting)
        who = after[combatant]
        return FightStep(after, (opening, *log, line_hiding_npc(who, f"{who.name} has {stun_end_and_body(who)}.")))

    return PlayStep(take, takes_time=False, with_companions=True)


def _ruling(take: Callable[[Fight, str], FightStep]) -> PlayStep:
    return PlayStep(lambda fight, who, roller: take(fight, who), takes_time=False, gm_only=True)


def _impose(data: QueryDict) -> PlayStep:
    posted = cleaned(forms.ConditionForm(data))
    return _ruling(
        partial(
            play.impose,
            name=posted["name"],
            changes={posted["figure"]: posted["amount"]} if posted["figure"] else {},
            ocv=posted["ocv"] or "full",
            dcv=posted["dcv"] or "full",
            seconds=posted["times"] * forms.SPANS[posted["span"] or "Turn"] or None,
        )
    )


def _correct_effect(data: QueryDict) -> PlayStep:
    posted = cleaned(forms.EffectCorrectionForm(data))
    return _ruling(partial(play.correct_effect, effect=posted["effect"], what=posted["what"], value=posted["amount"]))


_READERS: dict[str, Reader] = {
    "use": _use,
    "switch-off": _with_key(play.switch_off, takes_time=False),
    "finish": _finish,
    "give-up": lambda data: PlayStep(lambda fight, who, roller: play.give_up(fight, who)),
    "reload": _with_key(lambda fight, who, key, roller: play.reload(fight, who, key)),
    "refilling": _refilling,
    "prepare": _prepare,
    "save-list": _save_list,
    "forget-list": _forget_list,
    "stand-up": lambda data: PlayStep(lambda fight, who, roller: play.stand_up(fight, who)),
    "break-out": lambda data: PlayStep(play.break_out),
    "shrug-off": lambda data: PlayStep(partial(play.break_out, casual=True)),
    "locate": _with_key(play.locate),
    "rest": partial(_passing_time, resting=True),
    "wait": partial(_passing_time, resting=False),
    # The GM's.
    "breakout": _breakout,
    "impose": _impose,
    "knock-down": lambda data: _ruling(play.knock_down),
    "end-effect": lambda data: _ruling(partial(play.end_effect, effect=_effect(data))),
    "correct-effect": _correct_effect,
    "expose": _with_key(
        lambda fight, who, key, roller: play.expose(fight, who, key, roller.die), gm_only=True, takes_time=False
    ),
    "side-effects": _with_key(play.set_off_side_effects, gm_only=True, takes_time=False),
}


def _sent_step(read: Reader, data: QueryDict) -> SentStep:
    return SentStep(read(data), cleaned(ButtonForm(data))["moment"], forms.RealDiceForm(data).typed())


def for_character(read: Reader, data: QueryDict, character: Character) -> Action:
    sent = _sent_step(read, data)
    return partial(steps.step_for_character, character=character, fighter=played(character).fighter, sent=sent)


def for_combatant(read: Reader, data: QueryDict, campaign: Campaign) -> Action:
    return partial(steps.step_in_fight, combatant=combatant_in(data), sent=_sent_step(read, data))


def _keep(data: QueryDict, character: Character) -> Action:
    posted = cleaned(forms.KeepingInPlayForm(data))
    fighter = played(character).fighter
    return partial(steps.keep, character=character, fighter=fighter, piece=posted["key"], keeping=posted["keeping"])


def _time_for_all(data: QueryDict, campaign: Campaign, *, resting: bool) -> Action:
    seconds = forms.TimeForm(data).seconds()
    priced = steps.priced_for_time_passing(campaign)
    return partial(steps.pass_time_for_all, seconds=seconds, priced=priced, resting=resting)


FOR_A_CHARACTER: dict[str, Handler[Character]] = {
    **{name: partial(for_character, read) for name, read in _READERS.items()},
    "keep": _keep,
}
FOR_A_MEMBER = {name: partial(for_combatant, read) for name, read in _READERS.items() if name not in ("rest", "wait")}
FOR_THE_GM = {"rest": partial(_time_for_all, resting=True), "wait": partial(_time_for_all, resting=False)}
