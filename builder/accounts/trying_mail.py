"""The owner's test message, and why it failed in words that say what to change."""

import smtplib
import socket
import ssl

from django.conf import settings
from django.core.mail import send_mail

from builder.models import User

_PORTS = "Check NAROSIA_SMTP_PORT, which is most often 587 or 465."
# The first that fits is taken, so each comes before its base class.
_CAUSES: list[tuple[type[Exception], str]] = [
    (socket.gaierror, "No mail server called {host} was found. Check NAROSIA_SMTP_HOST, and the internet connection."),
    (ConnectionRefusedError, "{host} takes no connections on port {port}. " + _PORTS),
    (TimeoutError, "{host} did not answer on port {port}, which a firewall may be blocking. " + _PORTS),
    (
        ssl.SSLCertVerificationError,
        "The certificate of {host} is not trusted, is out of date, or is for another name. "
        "Set NAROSIA_SMTP_HOST to exactly the name that your mail provider gives.",
    ),
    (ssl.SSLError, "{host} could not make an encrypted connection on port {port}. " + _PORTS),
    (
        smtplib.SMTPAuthenticationError,
        "{host} did not accept the name and password. Check NAROSIA_SMTP_USER and NAROSIA_SMTP_PASSWORD. "
        "Many providers want an “app password”, made on their site, and not your usual one.",
    ),
    (
        smtplib.SMTPNotSupportedError,
        "{host} does not offer encryption or signing in on port {port}. " + _PORTS + " A relay on this computer needs "
        "NAROSIA_SMTP_PLAIN set to 1, and no NAROSIA_SMTP_USER.",
    ),
    (
        smtplib.SMTPSenderRefused,
        "{host} will not send mail from {sender}. Set NAROSIA_MAIL_FROM to the address of your mail account, and check "
        "that NAROSIA_SMTP_USER and NAROSIA_SMTP_PASSWORD are set.",
    ),
    (
        smtplib.SMTPRecipientsRefused,
        "{host} will not send mail to your address. Check it on your account’s page, and check that NAROSIA_SMTP_USER "
        "and NAROSIA_SMTP_PASSWORD are set.",
    ),
    (smtplib.SMTPServerDisconnected, "{host} hung up or fell silent on port {port}. " + _PORTS),
    (smtplib.SMTPException, "{host} refused the message. Ask your mail provider why."),
    (OSError, "{host} could not be reached. Check NAROSIA_SMTP_HOST, and the internet connection."),
    (
        ValueError,
        "A mail setting is not valid. Check NAROSIA_SMTP_HOST and NAROSIA_MAIL_FROM, and that the name and password "
        "have no accented letters.",
    ),
]


def _why(error: Exception) -> str:
    cause = next(words for kind, words in _CAUSES if isinstance(error, kind))
    text = cause.format(host=settings.EMAIL_HOST, port=settings.EMAIL_PORT, sender=settings.DEFAULT_FROM_EMAIL)
    if isinstance(error, smtplib.SMTPResponseException) and isinstance(error.smtp_error, bytes):
        text += f" It said: “{error.smtp_error.decode(errors='replace')[:300]}”"
    return text.replace("\0", "")  # which PostgreSQL would not store


def send_test(owner: User) -> str:
    """Waits for the mail server. Returns what went wrong, or nothing."""
    try:
        send_mail("Narosia: a test message", "Mail from your Narosia site reaches you.", None, [owner.email])
    except (OSError, ValueError) as error:
        return _why(error)
    return ""
