from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from campaign.accounts import link_views, member_views, views
from campaign.accounts.forms import LoginForm
from campaign.accounts.models import Member

login = LoginView.as_view(
    template_name="accounts/login.html",
    authentication_form=LoginForm,
    http_method_names=["get", "head", "post"],
    extra_context={"members": Member.objects},
)

urlpatterns = [
    path("login/", login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/tokens/", views.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("account/delete/", member_views.delete_account, name="delete-account"),
    path("members/", member_views.members, name="members"),
    path("members/<int:member_id>/", member_views.one_member, name="member"),
    path("members/<int:member_id>/owner/", member_views.ownership, name="ownership"),
    path("members/<int:member_id>/delete/", member_views.delete_member, name="delete-member"),
    path("c/<slug:slug>/passwords/", member_views.passwords, name="passwords"),
    path("owner/<slug:secret>/", link_views.create_owner, name="create-owner"),
    path("password/<slug:secret>/", link_views.set_password, name="set-password"),
]
