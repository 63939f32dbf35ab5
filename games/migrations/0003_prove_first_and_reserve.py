from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q


def record_wins(apps, schema_editor):
    deals = apps.get_model("games", "Deal").objects
    wins = apps.get_model("games", "Game").objects.filter(ending="won", verification="verified")
    deals.filter(difficulty="", pk__in=wins.values("deal")).update(won=True)
    revealed = deals.filter(revealed_at__isnull=False).exclude(seed="")
    same_seed = revealed.filter(
        **{name: OuterRef(name) for name in ("seed", "variant_slug", "rules")}
    )
    proved = same_seed.filter(Q(won=True) | Q(difficulty__gt=""))
    revealed.filter(Exists(proved), difficulty="", won=False).update(won=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_results_that_stand"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="par_claimed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="deal",
            name="reserved_for",
            field=models.CharField(
                blank=True, help_text="The contest that the pool holds it for.", max_length=80
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="won",
            field=models.BooleanField(
                default=False,
                help_text="A player has won it, or anybody has won a revealed deal with its seed.",
            ),
        ),
        migrations.AlterField(
            model_name="deal",
            name="par_line",
            field=models.TextField(blank=True, help_text="The best winning line found so far."),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(
                    models.Q(("difficulty", ""), _negated=True), ("par__isnull", True)
                ),
                fields=["id"],
                name="deal_needs_par",
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(
                    models.Q(("difficulty", ""), _negated=True), ("revealed_at__isnull", False)
                ),
                fields=["variant_slug", "rules", "difficulty", "id"],
                name="deal_reusable",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reserved_for", ""), _negated=True),
                fields=("reserved_for",),
                name="one_deal_a_reservation",
            ),
        ),
        migrations.RunPython(record_wins, migrations.RunPython.noop),
    ]
