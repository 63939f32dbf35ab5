import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        help_text="Whom it is for. Only staff see this.", max_length=100
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=accounts.models.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "is_revoked",
                    models.BooleanField(
                        default=False,
                        help_text="Stops the link. Accounts made with it stay.",
                        verbose_name="revoked",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "card_back",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("waves", "Waves"),
                            ("stars", "Stars"),
                            ("tartan", "Tartan"),
                        ],
                        default="classic",
                        max_length=16,
                    ),
                ),
                (
                    "table_colour",
                    models.CharField(
                        choices=[
                            ("green", "Green"),
                            ("blue", "Blue"),
                            ("wine", "Wine"),
                            ("slate", "Slate"),
                        ],
                        default="green",
                        max_length=16,
                    ),
                ),
                (
                    "four_colour",
                    models.BooleanField(default=False, verbose_name="four-colour deck"),
                ),
                (
                    "left_handed",
                    models.BooleanField(default=False, verbose_name="left-handed layout"),
                ),
                (
                    "columns_first",
                    models.BooleanField(default=False, verbose_name="taps try columns first"),
                ),
                (
                    "show_seen_stock",
                    models.BooleanField(
                        default=False, verbose_name="list the stock cards already seen"
                    ),
                ),
                ("calm", models.BooleanField(default=False, verbose_name="calm mode")),
                ("sound", models.BooleanField(default=False)),
                (
                    "letter_keys",
                    models.BooleanField(default=True, verbose_name="single-letter shortcuts"),
                ),
                (
                    "private_practice",
                    models.BooleanField(
                        default=False, verbose_name="keep my practice games private"
                    ),
                ),
                (
                    "email_results",
                    models.BooleanField(default=False, verbose_name="email me my results"),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That username is taken. Choose another."},
                        help_text="Other players see this. Up to 30 letters, digits, dots, - and _.",
                        max_length=30,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9][A-Za-z0-9._-]*\\Z",
                                "Use only the letters A to Z, digits, dots, - and _, starting with a letter or digit.",
                            ),
                            django.core.validators.RegexValidator(
                                "(?i)\\A(guest|deleted)",
                                "Names that start with “guest” or “deleted” are kept for the site. Choose another.",
                                code="reserved",
                                inverse_match=True,
                            ),
                        ],
                    ),
                ),
                (
                    "is_guest",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="Plays without having signed up.",
                        verbose_name="guest",
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", accounts.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Names the event, so that it is told once.", max_length=100
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        help_text="“{player}” stands for the player whom it is about."
                    ),
                ),
                ("path", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_read", models.BooleanField(default=False)),
                ("email_due", models.BooleanField(default=False)),
                (
                    "about",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Upper("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken. Choose another.",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("is_read", False)), fields=["user"], name="notice_unread"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("email_due", True)), fields=["id"], name="notice_email_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("user", "key"), name="one_notice_an_event"),
        ),
    ]
