import datetime
import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.deal
import leaderboards.competitions.models.club
import leaderboards.competitions.models.series


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="See boards.keys.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "variant_slug",
                    models.CharField(
                        choices=games.models.deal.variant_choices,
                        max_length=20,
                        verbose_name="variant",
                    ),
                ),
                (
                    "last_day",
                    models.DateField(
                        blank=True, db_index=True, help_text="Empty if kept.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Counted",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="counted",
                        serialize=False,
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lobby",
            fields=[
                (
                    "variant_slug",
                    models.CharField(max_length=20, primary_key=True, serialize=False),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "variant_slug",
                    models.CharField(
                        choices=games.models.deal.variant_choices,
                        max_length=20,
                        verbose_name="variant",
                    ),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="Each round is one deal, played once. The scores add up.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "time_limit",
                    models.PositiveIntegerField(
                        help_text="Seconds for each round.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="clock",
                    ),
                ),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        default=0,
                        verbose_name="opens on",
                    ),
                ),
                (
                    "local_time",
                    models.TimeField(default=datetime.time(9, 0), verbose_name="opens at"),
                ),
                (
                    "length_hours",
                    models.PositiveSmallIntegerField(
                        default=168,
                        help_text="24 is a day. 168 is a week, so that each closes as the next opens.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(168),
                        ],
                        verbose_name="length in hours",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        choices=leaderboards.competitions.models.series.time_zone_choices,
                        default=leaderboards.competitions.models.series.site_time_zone,
                        max_length=64,
                    ),
                ),
                (
                    "starts_on",
                    models.DateField(
                        default=django.utils.timezone.localdate,
                        help_text="No week opens before this day.",
                    ),
                ),
                (
                    "best_weeks",
                    models.PositiveSmallIntegerField(
                        default=8,
                        help_text="How many of each player's weeks count in the season table.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(520),
                        ],
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to end the season. An open week plays on.",
                        verbose_name="running",
                    ),
                ),
            ],
            options={
                "verbose_name": "weekly series",
                "verbose_name_plural": "weekly series",
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True)),
                (
                    "invitation_token",
                    models.CharField(
                        default=leaderboards.competitions.models.club.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        blank=True, related_name="clubs", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "variant_slug",
                    models.CharField(
                        choices=games.models.deal.variant_choices,
                        max_length=20,
                        verbose_name="variant",
                    ),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="Each round is one deal, played once. The scores add up.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "time_limit",
                    models.PositiveIntegerField(
                        help_text="Seconds for each round.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="clock",
                    ),
                ),
                ("opens_at", models.DateTimeField()),
                (
                    "closes_at",
                    models.DateTimeField(
                        help_text="A game started before this keeps its full clock."
                    ),
                ),
                (
                    "week",
                    models.DateField(
                        blank=True,
                        editable=False,
                        help_text="The series' local opening day.",
                        null=True,
                    ),
                ),
                (
                    "entrants",
                    models.PositiveIntegerField(
                        default=0, editable=False, help_text="Not counting the disqualified."
                    ),
                ),
                ("reminded_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("cancelled_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "closed_at",
                    models.DateTimeField(
                        blank=True,
                        editable=False,
                        help_text="When the standings were frozen.",
                        null=True,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        help_text="Leave empty to let everyone play.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="leaderboards.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Duel",
            fields=[
                ("voided_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "void_reason",
                    models.CharField(
                        blank=True, editable=False, max_length=300, verbose_name="why void"
                    ),
                ),
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "variant_slug",
                    models.CharField(
                        choices=games.models.deal.variant_choices,
                        max_length=20,
                        verbose_name="variant",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rated", "Rated duel"),
                            ("challenge", "Challenge"),
                            ("rematch", "Rematch"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("finished", "Finished"),
                            ("expired", "Expired"),
                            ("void", "Void"),
                        ],
                        default="open",
                        max_length=8,
                    ),
                ),
                (
                    "secret",
                    models.CharField(blank=True, help_text="In a challenge's link.", max_length=32),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "expires_at",
                    models.DateTimeField(help_text="When the second seat stops being on offer."),
                ),
                ("matched_at", models.DateTimeField(blank=True, null=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duel",
                        to="games.deal",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invited",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="leaderboards.duel",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.IntegerField(default=0)),
                ("time_ms", models.PositiveBigIntegerField(default=0, verbose_name="time used")),
                (
                    "sort_key",
                    models.BigIntegerField(
                        default=0, help_text="Score and time together. Lower is better."
                    ),
                ),
                (
                    "rounds_played",
                    models.PositiveSmallIntegerField(default=0, help_text="Verified games only."),
                ),
                (
                    "rank",
                    models.PositiveIntegerField(
                        blank=True, help_text="Stored at the close.", null=True
                    ),
                ),
                (
                    "medal",
                    models.CharField(
                        blank=True,
                        choices=[("gold", "Gold"), ("silver", "Silver"), ("bronze", "Bronze")],
                        max_length=6,
                    ),
                ),
                ("disqualified_at", models.DateTimeField(blank=True, null=True)),
                (
                    "disqualification",
                    models.CharField(blank=True, max_length=300, verbose_name="reason"),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leaderboards.competition",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="EntryTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.PositiveSmallIntegerField()),
                ("bucket", models.BigIntegerField()),
                ("size", models.PositiveIntegerField()),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leaderboards.competition",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entry tallies",
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "variant_slug",
                    models.CharField(
                        choices=games.models.deal.variant_choices,
                        max_length=20,
                        verbose_name="variant",
                    ),
                ),
                ("mu", models.FloatField(default=1500.0)),
                ("sigma", models.FloatField(default=350.0)),
                ("duels", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel_ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("voided_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "void_reason",
                    models.CharField(
                        blank=True, editable=False, max_length=300, verbose_name="why void"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="leaderboards.competition",
                    ),
                ),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="competition_round",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_settled",
                    models.BooleanField(
                        default=False, help_text="Its verdict is in the standings."
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempt",
                        to="games.game",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="leaderboards.entry",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="leaderboards.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "series",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="leaderboards.series",
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="series",
            name="club",
            field=models.ForeignKey(
                blank=True,
                help_text="Leave empty to let everyone play.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="leaderboards.club",
            ),
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "competition",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to="leaderboards.competition",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to="leaderboards.series",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="competition",
            name="series",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="competitions",
                to="leaderboards.series",
            ),
        ),
        migrations.CreateModel(
            name="SeasonRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "place",
                    models.PositiveIntegerField(
                        help_text="From 1, never shared. A page is a range of these."
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("score", models.BigIntegerField()),
                ("time_ms", models.PositiveBigIntegerField(verbose_name="time used")),
                ("weeks_played", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_host", models.BooleanField(verbose_name="host")),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("lost", "Lost"), ("tied", "Tied")],
                        max_length=4,
                    ),
                ),
                (
                    "duel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="leaderboards.duel",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duel_seat",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duel_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("provisional", models.BooleanField()),
                ("mu_before", models.FloatField()),
                ("sigma_before", models.FloatField()),
                (
                    "rating",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="leaderboards.rating",
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="change",
                        to="leaderboards.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SkippedWeek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(help_text="The day on which that week would open.")),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="skipped_weeks",
                        to="leaderboards.series",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.PositiveSmallIntegerField()),
                ("bucket", models.BigIntegerField()),
                ("size", models.PositiveIntegerField()),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="leaderboards.board",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="BoardEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sort_key",
                    models.BigIntegerField(help_text="Score and time together. Lower is better."),
                ),
                ("provisional", models.BooleanField(default=False)),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leaderboards.board",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "board entries",
                "indexes": [
                    models.Index(fields=["board", "sort_key", "player"], name="board_order")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("board", "player"), name="one_board_entry_a_player"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("voided_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "void_reason",
                    models.CharField(
                        blank=True, editable=False, max_length=300, verbose_name="why void"
                    ),
                ),
                (
                    "variant_slug",
                    models.CharField(
                        choices=games.models.deal.variant_choices,
                        max_length=20,
                        verbose_name="variant",
                    ),
                ),
                ("day", models.DateField(help_text="In the site's time zone.")),
                (
                    "closed_at",
                    models.DateTimeField(
                        blank=True, help_text="When standings were final.", null=True
                    ),
                ),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily",
                        to="games.deal",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily deal",
                "indexes": [
                    models.Index(
                        condition=models.Q(("closed_at", None)), fields=["day"], name="daily_open"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("variant_slug", "day"), name="one_daily_deal_a_day"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("status", "open")),
                fields=["variant_slug", "kind"],
                name="duel_open",
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(fields=["variant_slug", "closed_at"], name="duel_closing_order"),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "challenge")),
                fields=("secret",),
                name="one_challenge_a_link",
            ),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("closed_at", None), ("status", "open")),
                    models.Q(
                        ("closed_at__isnull", False),
                        ("matched_at__isnull", False),
                        ("status", "finished"),
                    ),
                    models.Q(
                        ("closed_at__isnull", False), ("matched_at", None), ("status", "expired")
                    ),
                    models.Q(
                        ("closed_at__isnull", False),
                        ("status", "void"),
                        ("voided_at__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="duel_status_fits_its_times",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("disqualified_at", None)),
                fields=["competition", "sort_key", "player"],
                name="entry_standings",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("competition", "player"), name="one_entry_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrytally",
            constraint=models.UniqueConstraint(
                fields=("competition", "shift", "bucket"), name="one_entry_tally_a_bucket"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("player", "variant_slug"), name="one_rating_a_variant"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("competition", "number"), name="one_deal_a_round"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("is_settled", False)), fields=["round"], name="attempt_waiting"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("entry", "round"), name="one_attempt_a_round"
            ),
        ),
        migrations.AddField(
            model_name="seasonrow",
            name="season",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rows",
                to="leaderboards.season",
            ),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(
                fields=("competition", "player"), name="one_reminder_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(
                fields=("series", "player"), name="one_series_reminder_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("competition", None), ("series__isnull", False)),
                    models.Q(("competition__isnull", False), ("series", None)),
                    _connector="OR",
                ),
                name="reminders_have_one_subject",
            ),
        ),
        migrations.AddIndex(
            model_name="competition",
            index=models.Index(
                condition=models.Q(("closed_at", None)),
                fields=["closes_at"],
                name="competition_unclosed",
            ),
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.UniqueConstraint(
                fields=("series", "week"), name="one_competition_a_week"
            ),
        ),
        migrations.AddConstraint(
            model_name="competition",
            constraint=models.CheckConstraint(
                condition=models.Q(("closes_at__gte", models.F("opens_at"))),
                name="competitions_open_first",
                violation_error_message="The closing time must be after the opening time.",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "-id"], name="duel_history"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("duel", "is_host"), name="two_seats_a_duel"),
        ),
        migrations.AddConstraint(
            model_name="skippedweek",
            constraint=models.UniqueConstraint(fields=("series", "day"), name="one_skip_a_day"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("board", "shift", "bucket"), name="one_tally_a_bucket"
            ),
        ),
        migrations.AddIndex(
            model_name="seasonrow",
            index=models.Index(fields=["season", "place"], name="season_order"),
        ),
        migrations.AddConstraint(
            model_name="seasonrow",
            constraint=models.UniqueConstraint(fields=("season", "player"), name="one_season_row"),
        ),
    ]
