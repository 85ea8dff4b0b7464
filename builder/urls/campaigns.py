from django.urls import include, path

from builder.views import campaigns, invites, ledger, members, npcs, party, stat_blocks

_CAMPAIGN = [
    path("", campaigns.campaign, name="campaign"),
    path("rules/", campaigns.campaign_rules, name="campaign-rules"),
    path("invites/", invites.new_invite, name="new-invite"),
    path("invites/<int:invite>/revoke/", invites.revoke, name="revoke-invite"),
    path("members/<int:member>/role/", members.set_role, name="set-role"),
    path("members/<int:member>/remove/", members.remove_member, name="remove-member"),
    path("leave/", members.leave, name="leave"),
    path("bring/", members.bring_in, name="bring-in"),
    path("npcs/", npcs.npcs, name="npcs"),
    path("npcs/new/", npcs.new_npc, name="new-npc"),
    path("npcs/paste/", stat_blocks.stat_blocks, name="npc-stat-blocks"),
    path("npcs/file/", npcs.file, name="file-npcs"),
    path("experience/", ledger.award_party, name="award-party"),
    path("party/", party.party, name="party"),
    path("party/gm-sheet.pdf", party.gm_sheet_pdf, name="gm-sheet-pdf"),
    path("party/sheets.pdf", party.sheets_pdf, name="party-pdf"),
    path("delete/", campaigns.delete_campaign, name="delete-campaign"),
]

urlpatterns = [
    path("campaigns/new/", campaigns.new_campaign, name="new-campaign"),
    path("campaigns/<int:pk>/", include(_CAMPAIGN)),
    path("invite/<slug:token>/", invites.invite, name="invite"),
]
