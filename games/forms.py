from django import forms

from games import engine
from games.engine import shuffle
from games.engine.actions import split_line
from games.engine.game import MAX_ACTIONS
from games.models import DealChoice
from games.services.playing import MAX_BATCH


class PracticeForm(forms.Form):
    timed = forms.BooleanField(required=False)
    deal = forms.ChoiceField(choices=DealChoice, required=False, label_suffix="")
    seed = forms.CharField(
        required=False,
        label_suffix="",
        widget=forms.TextInput({"autocapitalize": "off", "aria-describedby": "id_seed_helptext"}),
    )

    def clean_seed(self) -> str:
        seed: str = self.cleaned_data["seed"]
        try:
            return seed and shuffle.check_seed(seed)
        except engine.InvalidDealError as error:
            raise forms.ValidationError(str(error)) from error


class HintForm(forms.Form):
    hint = forms.IntegerField(required=False, min_value=0, max_value=MAX_ACTIONS)


class ActForm(HintForm):
    """What the table sends: any actions that have queued up, and perhaps a request for a hint."""

    seq = forms.IntegerField(min_value=0, max_value=MAX_ACTIONS)
    action = forms.CharField(required=False)

    def clean_action(self) -> list[str]:
        actions = split_line(self.cleaned_data["action"])
        if len(actions) > MAX_BATCH:
            raise forms.ValidationError(f"Send at most {MAX_BATCH} actions at once.")
        return actions
