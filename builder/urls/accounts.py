from django.contrib.auth import views as auth
from django.urls import include, path

from builder.views import accounts, passwords

_ACCOUNTS = [
    path("", accounts.account, name="account"),
    path("login/", accounts.SignIn.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", passwords.change, name="password"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("reset/<slug:uidb64>/<slug:token>/", passwords.Reset.as_view(), name="reset"),
    path("my-data.zip", accounts.download_data, name="download-data"),
    path("delete/", accounts.delete_account, name="delete-account"),
    path("owner/<slug:token>/", accounts.create_owner, name="create-owner"),
    path("people/", accounts.people, name="people"),
    path("people/<int:person>/password-link/", passwords.password_link, name="password-link"),
    path("hand-over/", accounts.hand_over, name="hand-over"),
]

urlpatterns = [path("accounts/", include(_ACCOUNTS))]
