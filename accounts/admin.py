from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import Invitation, User


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "is_guest", "is_staff", "is_active", "date_joined")
    list_filter = ("is_guest", "is_staff", "is_active")
    search_fields = ("username", "email")
    ordering = ("-date_joined",)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        # These names are reserved, so the form would refuse to save them.
        if obj and obj.is_deleted:
            return ("username", "is_active")
        return ("username",) if obj and obj.is_guest else ()


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("note", "link", "created_at", "is_revoked")
    list_filter = ("is_revoked",)
    ordering = ("-created_at",)
    readonly_fields = ("link",)
    actions = ("revoke",)
    view_on_site = False

    @admin.display(description="Link to share")
    def link(self, invitation: Invitation) -> str:
        if invitation.pk is None:
            return "Appears when you save."
        if invitation.is_revoked:
            return "Revoked"
        return format_html(
            '<a href="{}">Copy this link’s address</a>', invitation.get_absolute_url()
        )

    @admin.action(description="Revoke selected invitations", permissions=["change"])
    def revoke(self, request: HttpRequest, invitations: QuerySet[Invitation]) -> None:
        for invitation in invitations.filter(is_revoked=False):
            invitation.is_revoked = True
            invitation.save(update_fields=["is_revoked"])
            self.log_change(request, invitation, "Revoked.")
        self.message_user(request, "Nobody can now sign up with the selected links.")
