"""Changes to a character's equipment that the editor and the Play tab both make."""

from builder.operations.editing import Edit
from builder.storage.rows import Draft
from rules.build import edits
from rules.costs.pricing import price_alone
from rules.effects.equipment import with_keeping
from rules.wording import title


def keeping_edit(draft: Draft, piece: str, keeping: str) -> Edit:
    """Wear, carry or stow it."""
    build = with_keeping(draft.build, piece, keeping, draft.rules.ruleset)
    name = title(price_alone(edits.find(build.abilities, piece), draft.rules))
    return Edit(Draft(build, draft.rules), f"{name} is {keeping}")
