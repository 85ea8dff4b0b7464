from fractions import Fraction

from django import template

from rules.numbers import decimal

register = template.Library()


@register.filter
def measure(number: Fraction) -> str:
    return decimal(number, 1)
