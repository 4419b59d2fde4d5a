"""A stage is not taken from under the prizes that depend on it."""


def test_a_stage_stays_while_a_side_pool_names_its_consolation(rondel):
    rondel.event("backgammon", 8, "--rounds", 2)
    rondel("stage", "add", "e.json", "--preset", "cup-evening", "--take", 4)
    rondel("side-pool", "add", "e.json", "Side", "--stake", "10", "--order", "main 1, consolation 1")
    assert "change that first" in rondel.refused("stage", "remove", "e.json")
    rondel("set", "e.json", "rounds=3")
