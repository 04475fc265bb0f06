"""Defines members, and the secrets that let them in. Only a hash of each secret is stored."""

import hashlib
import secrets
import unicodedata
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def digest(secret: str) -> str:
    # A fast hash is enough: these secrets are long and random, unlike passwords.
    return hashlib.sha256(secret.encode()).hexdigest()


def fold(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


class MemberManager(BaseUserManager["Member"]):
    def named(self, username: str) -> "models.QuerySet[Member]":
        """Return a query for the member with this username, whatever its case."""
        # PostgreSQL raises on a NUL, which is in nobody's name.
        return self.filter(folded_username=fold(username)) if username.isprintable() else self.none()

    def active(self, member_id: int) -> "Member | None":
        return self.filter(pk=member_id, is_active=True).first()

    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Member":
        member = self.model(username=self.model.normalize_username(username), **fields)
        member.set_password(password)
        member.save()
        return member

    def create_superuser(self, username: str, password: str | None = None) -> "Member":
        """Create an owner, for Django's `createsuperuser`."""
        return self.create_user(username, password, is_superuser=True)


class Member(AbstractBaseUser):
    """Someone with an account. His e-mail address, if he gives one, is in his `Mailbox`."""

    USERNAME_FIELD = "username"

    username = models.CharField(_("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    # An owner of the site.
    is_superuser = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    # SQLite folds the case of ASCII letters only, so the database cannot be left to compare Łódź with łódź.
    folded_username = models.TextField(unique=True, editable=False)
    # How many notices he has, by campaign. It is kept on this row because every page has loaded it already.
    duties = models.JSONField(default=dict, editable=False)
    # The id of the campaign whose invitation made this account. Not a key, since campaigns depend on members.
    invited_to = models.BigIntegerField(null=True, editable=False)

    objects: ClassVar[MemberManager] = MemberManager()

    _has_new_password = False

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self._has_new_password = self.pk is not None

    def save(self, **options: Any) -> None:
        """Save him. A new password, however it was set, ends any link that would set another."""
        if self._has_new_password:
            OneTimeLink.objects.filter(member=self).delete()
            self._has_new_password = False
        self.folded_username = fold(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "folded_username"]
        super().save(**options)


class OneTimeLink(models.Model):
    """Sets a member's password or, with no member, creates the owner's account."""

    digest = models.CharField(max_length=64, unique=True)
    member = models.ForeignKey(Member, null=True, on_delete=models.CASCADE, related_name="+")
    expires = models.DateTimeField()
    # Empty for the command line.
    issuer = models.ForeignKey(Member, null=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Link for {self.member or 'the owner'}"


class PasswordReset(models.Model):
    """The trace of a link that someone else made for a member, which he is shown."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="resets")
    by = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Password reset {self.pk}"


class Token(models.Model):
    """A personal API token."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    may_write = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, member: Member, name: str, *, may_write: bool) -> str:
        """Create a token and return its secret, which cannot be had again."""
        secret = f"mr_{secrets.token_urlsafe(32)}"
        cls.objects.create(member=member, name=name, may_write=may_write, digest=digest(secret))
        return secret

    @classmethod
    def find(cls, secret: str) -> "Token | None":
        return cls.objects.select_related("member").filter(digest=digest(secret), member__is_active=True).first()

    def note_use(self) -> None:
        now = timezone.now()
        # Noting every use would turn each poll into a write.
        if self.last_used is None or now - self.last_used > timedelta(minutes=5):
            Token.objects.filter(pk=self.pk).update(last_used=now)


class RememberedCategory(models.Model):
    """A word in a member's force lists, and a category that he has said it means. Each army may have its own."""

    MOST_EACH = 500

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    word = models.TextField()
    category = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.word}: {self.category}"

    @classmethod
    def of(cls, member_id: int | None) -> dict[str, tuple[str, ...]]:
        """Return the categories that a member has chosen for each word, newest first."""
        found: dict[str, tuple[str, ...]] = {}
        for each in cls.objects.filter(member=member_id) if member_id else ():
            found[each.word] = (*found.get(each.word, ()), each.category)
        return found

    @classmethod
    @transaction.atomic
    def keep(cls, member_id: int, meanings: Mapping[str, str]) -> None:
        """Remember these as his newest choices, and forget the oldest beyond the limit."""
        own = RememberedCategory.objects.filter(member=member_id)
        again = [each.pk for each in own.all() if meanings.get(each.word) == each.category]
        own.filter(pk__in=again).delete()
        own.bulk_create(cls(member_id=member_id, word=word, category=meanings[word]) for word in meanings)
        own.filter(pk__in=list(own.values_list("pk", flat=True)[cls.MOST_EACH :])).delete()
