import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.deal


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Deal",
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
                ("rules", models.PositiveSmallIntegerField(verbose_name="rules version")),
                ("seed", models.CharField(blank=True, max_length=64)),
                ("deck", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "revealed_at",
                    models.DateTimeField(blank=True, help_text="Empty while secret.", null=True),
                ),
                (
                    "difficulty",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=6,
                    ),
                ),
                (
                    "par",
                    models.IntegerField(
                        blank=True, help_text="The solver's best score.", null=True
                    ),
                ),
                ("par_line", models.TextField(blank=True)),
                (
                    "in_pool",
                    models.BooleanField(default=False, help_text="Not yet given to anybody."),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["seed", "variant_slug"], name="deal_by_seed"),
                    models.Index(
                        condition=models.Q(("in_pool", True)),
                        fields=["variant_slug"],
                        name="deal_pool",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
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
                ("rules", models.PositiveSmallIntegerField(verbose_name="rules version")),
                (
                    "sealed",
                    models.BooleanField(default=False, help_text="Its deal is still secret."),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("practice", "Practice"),
                            ("duel", "Duel"),
                            ("daily", "Daily deal"),
                            ("competition", "Competition"),
                        ],
                        default="practice",
                        max_length=12,
                    ),
                ),
                (
                    "deal_choice",
                    models.CharField(
                        choices=[
                            ("winnable", "Winnable, any difficulty"),
                            ("easy", "Winnable, easy"),
                            ("medium", "Winnable, medium"),
                            ("hard", "Winnable, hard"),
                            ("random", "Random, winnable or not"),
                        ],
                        default="winnable",
                        max_length=8,
                    ),
                ),
                (
                    "assisted",
                    models.BooleanField(default=False, help_text="The player asked the solver."),
                ),
                (
                    "by_token",
                    models.BooleanField(default=False, verbose_name="played with a token"),
                ),
                (
                    "head_start",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="How many of its first actions were taken from a replay.",
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "time_limit",
                    models.PositiveIntegerField(blank=True, help_text="In seconds.", null=True),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("seq", models.PositiveIntegerField(default=0, verbose_name="actions")),
                ("score", models.IntegerField(default=0)),
                (
                    "time_ms",
                    models.PositiveBigIntegerField(
                        default=0,
                        help_text="Milliseconds to the last action other than end.",
                        verbose_name="time used",
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        help_text="The cached position, and what undo never restores."
                    ),
                ),
                ("undo_depth", models.PositiveIntegerField(default=0)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("ended", "Ended"), ("timeout", "Out of time")],
                        max_length=8,
                    ),
                ),
                (
                    "verification",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("pending", "Pending"),
                            ("verified", "Verified"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=8,
                    ),
                ),
                ("rejection", models.TextField(blank=True, help_text="Why verification failed.")),
                (
                    "pace_flagged",
                    models.BooleanField(default=False, help_text="Faster than a hand can play."),
                ),
                ("best_streak", models.PositiveSmallIntegerField(default=0)),
                ("voided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Frame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("depth", models.PositiveIntegerField()),
                ("step", models.JSONField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frames",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField(help_text="Counts from 1.")),
                (
                    "sent",
                    models.CharField(help_text="As sent, which a retry must match.", max_length=16),
                ),
                ("action", models.CharField(help_text="In full form.", max_length=16)),
                ("ms", models.PositiveBigIntegerField(help_text="Milliseconds since Play.")),
                ("by_finish", models.BooleanField(default=False, verbose_name="played by Finish")),
                (
                    "batched",
                    models.BooleanField(
                        default=False,
                        help_text="Arrived with the action before it, and shares its time.",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                (
                    "state",
                    models.JSONField(help_text="The game's snapshot when the question was asked."),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claimed_at",
                    models.DateTimeField(
                        blank=True, help_text="When a worker took it up.", null=True
                    ),
                ),
                (
                    "verdict",
                    models.CharField(blank=True, help_text="Empty until answered.", max_length=10),
                ),
                ("line", models.TextField(blank=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("content", models.BinaryField(help_text="The file's bytes, as they came.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "verification",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("verified", "Verified"),
                            ("rejected", "Rejected"),
                        ],
                        default="pending",
                        max_length=8,
                    ),
                ),
                ("score", models.IntegerField(blank=True, null=True)),
                (
                    "error",
                    models.JSONField(
                        blank=True,
                        help_text="Why it was rejected: a code, an action and a message.",
                        null=True,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claimed_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="The last sign of life from the worker that has it.",
                        null=True,
                    ),
                ),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Times that a worker took it up and did not hand it back.",
                    ),
                ),
                ("progress", models.PositiveSmallIntegerField(default=0, help_text="In per cent.")),
                (
                    "findings",
                    models.JSONField(blank=True, default=dict, help_text="What is proved so far."),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("finished_at", None)),
                        fields=["asked_at"],
                        name="review_open",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "-started_at"], name="game_history"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at", None)), fields=["deadline"], name="game_running"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("verification", "pending")),
                fields=["finished_at"],
                name="game_pending",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["-finished_at", "-id"],
                name="game_newest_of_all",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["-score", "time_ms", "id"],
                name="game_best_of_all",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["variant_slug", "kind", "ending", "-finished_at", "-id"],
                name="game_newest_by_category",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["variant_slug", "kind", "ending", "-score", "time_ms", "id"],
                name="game_best_by_category",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["player", "-finished_at", "-id"],
                name="game_newest_by_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["player", "-score", "time_ms", "id"],
                name="game_best_by_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["deal", "-finished_at", "-id"],
                name="game_newest_by_deal",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("sealed", False)),
                fields=["deal", "-score", "time_ms", "id"],
                name="game_best_by_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "practice"), _negated=True),
                fields=("player", "deal"),
                name="one_ranked_game_a_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ending", ""), ("finished_at", None), ("verification", "")),
                    models.Q(
                        ("finished_at__isnull", False),
                        models.Q(("ending", ""), _negated=True),
                        models.Q(("verification", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="finished_games_have_an_ending",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("deadline", None), ("time_limit", None)),
                    models.Q(("deadline__isnull", False), ("time_limit__isnull", False)),
                    _connector="OR",
                ),
                name="timed_games_have_a_deadline",
            ),
        ),
        migrations.AddConstraint(
            model_name="frame",
            constraint=models.UniqueConstraint(fields=("game", "depth"), name="one_frame_a_depth"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "seq"), name="one_move_a_seq"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("verdict", "")), fields=["asked_at"], name="question_open"
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                fields=("game", "seq"), name="one_question_a_position"
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                condition=models.Q(("verification", "pending")),
                fields=["created_at"],
                name="submission_pending",
            ),
        ),
    ]
