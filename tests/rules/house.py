"""Rules with one more Skill, one more Limitation and one changed cost."""

from fractions import Fraction

from rules.campaign import CampaignRules, ChangedCost
from rules.campaign.house_entries import HouseModifier, HouseSkill

SEA_LORE = HouseSkill(
    key="sea-lore", name="Sea Lore", summary="Read tides, currents and weather.", characteristic="int", base=Fraction(4)
)
TIDE_BOUND = HouseModifier(key="tide-bound", name="Tide-Bound", value=Fraction(-1, 2))
AT_SEA = {
    "house_skills": (SEA_LORE,),
    "house_modifiers": (TIDE_BOUND,),
    "changed_costs": (ChangedCost("flight", per_level=Fraction(2)),),
}
SEA = CampaignRules(**AT_SEA)


def template(nested="", extends="builtIn.Heroic6E.hdt", **sections):
    held = "".join(f"<{tag}>{definitions}</{tag}>" for tag, definitions in sections.items())
    return f'<TEMPLATE version="2.0" extends="{extends}">{held}{nested}</TEMPLATE>'


# A HERO Designer template with one of everything.
SEAFARERS = template(
    CHARACTERISTICS="""<STR DISPLAY="STR" BASE="8" LVLCOST="2" LVLVAL="1"/><END LVLCOST="1" LVLVAL="2"/>
        <CUSTOM2 DISPLAY="Grit" BASE="6" LVLCOST="1" LVLVAL="2"/>""",
    SKILLS="""<SKILL XMLID="KNOTS" DISPLAY="Knots"><DEFINITION>Tie and splice.</DEFINITION><CHARACTERISTIC_CHOICE>
        <ITEM CHARACTERISTIC="DEX" BASECOST="2" LVLCOST="1"/><ITEM CHARACTERISTIC="INT" BASECOST="2" LVLCOST="1"/>
        </CHARACTERISTIC_CHOICE></SKILL>""",
    TALENTS='<TALENT XMLID="SEALEGS" DISPLAY="Sea Legs" BASECOST="1" LVLCOST="2" LVLVAL="1"/>',
    POWERS='<FLIGHT LVLCOST="2"/><SOULFIRE DISPLAY="Soulfire" LVLCOST="7"/><REMOVE>TELEPORTATION</REMOVE>',
    MODIFIERS="""<MODIFIER XMLID="MOONBOUND" DISPLAY="Moon-Bound">
        <OPTION XMLID="ANY" DISPLAY="Any moon" BASECOST="-0.5"/><OPTION XMLID="FULL" DISPLAY="Full moon" BASECOST="-1"/>
        </MODIFIER>""",
)
