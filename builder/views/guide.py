from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.core.rounding import round_benefit
from rules.play import chance


@login_not_required
@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "guide.html", {"odds": [(roll, round_benefit(chance(roll) * 100)) for roll in range(8, 16)]})
