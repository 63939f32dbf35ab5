from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Keep rendered text under a name, since a block can be placed only once."""
    return SafeString(" ".join(content.split()))
