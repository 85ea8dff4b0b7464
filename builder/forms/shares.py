"""The field that makes a hero's Perk a share in something of the party's."""

from dataclasses import replace

from builder.forms.abilities import AbilityForm
from builder.forms.controls import Control
from builder.models import Character
from builder.queries.party_property import property_of
from builder.storage.rows import Draft
from rules.build import PAID_SECTIONS, edits
from rules.build.shares import as_share
from rules.core.fields import RefusedError
from rules.costs.companions import purchase_of
from rules.wording.companions import sheets_text


def _share_control(draft: Draft, ability_id: str, campaign: int) -> Control | None:
    perk = edits.find(draft.build.abilities, ability_id)
    chosen = perk.share_in.key if perk.share_in else ""
    offered = {each.key: each.share for each in property_of(campaign) if not each.sheet.deleted_at}
    names = {key: f"The party’s {share}" for key, share in offered.items()}
    if perk.share_in and chosen not in offered:
        names[chosen] = f"{perk.share_in}, which has been deleted"
    if not names:
        return None

    def put(key: str) -> Draft:
        if key and (own := [each for each in draft.build.companions if each.ability == perk.id]):
            raise RefusedError(f"This pays for {sheets_text(own)}. Remove that first, or add another Perk.")
        changed = as_share(perk, offered.get(key))
        return draft.with_changes(abilities=edits.swapped(draft.build.abilities, perk.id, changed))

    return Control("share_in", "Pays for", "select", chosen, put, [("", "One of my own"), *names.items()])


def with_share_control(form: AbilityForm, draft: Draft, character: Character) -> AbilityForm:
    """Only a hero's Perk for a vehicle or a base has one, so no other form costs a query."""
    ability, purchase = form.priced.ability, purchase_of(form.priced)
    if not (purchase and purchase.role.is_property and ability.section in PAID_SECTIONS):
        return form
    if character.kind != Character.Kind.PLAYER or character.campaign_id is None:
        return form
    control = _share_control(draft, ability.id, character.campaign_id)
    if control is None:
        return form
    controls = form.main.controls
    if ability.share_in:
        controls = [
            replace(each, label="Points put in") if each.name == "amount.points" else each
            for each in controls
            if each.name != "amount.number"
        ]
    return replace(form, main=replace(form.main, controls=[control, *controls]))
