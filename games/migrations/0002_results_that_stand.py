import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="cancelled",
            field=models.BooleanField(default=False, help_text="Its competition was."),
        ),
        migrations.AddField(
            model_name="game",
            name="cleared_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="disqualified",
            field=models.BooleanField(default=False, help_text="From its competition."),
        ),
        migrations.AddField(
            model_name="game",
            name="held",
            field=models.BooleanField(
                default=False, help_text="For its pace, until staff clear it."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="no_moves",
            field=models.BooleanField(
                default=False, help_text="It finished before a move was made."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="strike_reason",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="game",
            name="struck_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="struck off at"),
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pace", "Impossible pace"),
                            ("even_timing", "Machine-even timing"),
                            ("solver_line", "Follows the solver’s line"),
                            ("earlier_game", "Follows an earlier game"),
                            ("unseen_cards", "Knows unseen cards"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "detail",
                    models.TextField(
                        help_text="A sentence that gives away nothing about a secret deal."
                    ),
                ),
                ("found_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evidence",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "evidence",
                "constraints": [
                    models.UniqueConstraint(fields=("game", "kind"), name="one_sign_a_kind")
                ],
            },
        ),
    ]
