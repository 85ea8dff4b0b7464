"""The GM's buttons for correcting a line of the fight."""


def test_bleeding_is_offered_only_for_the_dying(head, fight):
    assert "Mark as Stunned" in head.sees()
    assert "bleeding" not in head.sees()
    head.run("correct", who="2", what="body", amount=-1)
    assert head.sees().count("Mark the bleeding stopped") == 1
    head.run("correct", who="2", what="stable", amount=1)
    assert "Bleeding again" in head.sees()
