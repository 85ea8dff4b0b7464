from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path

from builder.views import (
    accounts,
    campaigns,
    characters,
    downloads,
    editor,
    edits,
    home,
    importing,
    invites,
    paste,
    review,
    revisions,
    search,
)

_ACCOUNTS = [
    path("", accounts.account, name="account"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(template_name="accounts/password.html", success_url="/accounts/"),
        name="password",
    ),
    path("owner/<slug:token>/", accounts.create_owner, name="create-owner"),
    path("people/", accounts.people, name="people"),
]
_EDITOR = [
    path("", editor.editor, name="editor"),
    path("change/", edits.change, name="change"),
    path("add/", edits.add, name="add"),
    path("add-modifier/", edits.add_modifier, name="add-modifier"),
    path("arrange/", edits.arrange, name="arrange"),
    path("undo/", edits.undo, {"back": True}, name="undo"),
    path("redo/", edits.undo, {"back": False}, name="redo"),
    path("submit/", edits.submit, name="submit"),
    path("search/", search.abilities, name="search"),
    path("search-modifiers/", search.modifiers, name="search-modifiers"),
    path("paste/", paste.paste, name="paste"),
    path("add-written/", paste.add_written, name="add-written"),
    path("portrait/", characters.set_portrait, name="set-portrait"),
]
_CHARACTER: list[URLPattern | URLResolver] = [
    path("", characters.sheet, name="sheet"),
    path("edit/", include(_EDITOR)),
    path("history/", editor.history, name="history"),
    path("portrait.jpg", characters.portrait, name="portrait"),
    path("copy/", characters.copy, name="copy"),
    path("delete/", characters.delete, name="delete"),
    path("bring-back/", characters.bring_back, name="bring-back"),
    path("share/", characters.share, name="share"),
    path("sheet.pdf", downloads.pdf, name="pdf"),
    path("export.json", downloads.export, {"suffix": ".json"}, name="export-json"),
    path("export.hdc", downloads.export, {"suffix": ".hdc"}, name="export-hdc"),
    path("stat-block/", downloads.stat_block, name="stat-block"),
    path("review/", review.review, name="review"),
    path("revisions/<int:number>/", revisions.revision, name="revision"),
    path("revisions/<int:number>/sheet.pdf", downloads.revision_pdf, name="revision-pdf"),
    path("revisions/<int:number>/approve/", review.decision, {"approve": True}, name="approve"),
    path("revisions/<int:number>/return/", review.decision, {"approve": False}, name="return"),
]
_CAMPAIGN = [
    path("", campaigns.campaign, name="campaign"),
    path("rules/", campaigns.campaign_rules, name="campaign-rules"),
    path("invites/", invites.new_invite, name="new-invite"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("accounts/", include(_ACCOUNTS)),
    path("characters/new/", characters.new_character, name="new-character"),
    path("characters/import/", importing.import_files, name="import"),
    path("characters/<int:pk>/", include(_CHARACTER)),
    path("campaigns/new/", campaigns.new_campaign, name="new-campaign"),
    path("campaigns/<int:pk>/", include(_CAMPAIGN)),
    path("invite/<slug:token>/", invites.invite, name="invite"),
    path("shared/<slug:token>/", characters.shared, name="shared"),
    path("shared/<slug:token>/portrait.jpg", characters.shared_portrait, name="shared-portrait"),
    path("shared/<slug:token>/sheet.pdf", downloads.shared_pdf, name="shared-pdf"),
]
