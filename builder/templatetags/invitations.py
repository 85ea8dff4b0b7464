from typing import Any

import segno
from django import template
from django.http import HttpRequest
from django.utils.safestring import mark_safe

from builder.models import Invite
from builder.views import links

register = template.Library()


@register.simple_tag
def invite_code(request: HttpRequest, invite: Invite) -> dict[str, Any]:
    link = links.public(request, invite.get_absolute_url())
    # Dark on white in either theme, since many cameras cannot read it the other way round.
    picture = segno.make_qr(link).svg_inline(scale=5, light="#fff", svgclass=None, lineclass=None)
    return {"link": link, "picture": mark_safe(picture), "is_local": links.is_local(link)}
