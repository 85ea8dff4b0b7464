from django import template

from rules.sheet.attack_text import attack_table, attack_text

register = template.Library()
register.filter("attack_text", attack_text)
register.filter("attack_table", attack_table)
