"""The search in a real Web Worker, under the site's own policy, and what happens when it fails."""

from tests.offline_engine.comparing import HERE
from tests.support.node import answers_of

WORKER = "/static/js/bots/worker.js"
FAULTS = {
    "is missing": {"status": 404},
    "is not a script": {"body": "<html>"},
    "throws": {"body": "onmessage = () => { throw new Error('broken'); };"},
    "never answers": {"body": "onmessage = () => {};"},
}
OPEN = """async (address) => {
  const { openThinker } = await import("/static/js/bots/thinking.js");
  window.thinkers = [60000, 500].map((patience) => openThinker(address, { patience }));
}"""
TAKE_OVER = 'navigator.serviceWorker.dispatchEvent(new Event("controllerchange"))'
ASK = """([turns, isHasty]) => Promise.all(turns.map(async (knowledge) => {
  let failed = false;
  const move = await thinkers[+isHasty]("strong", knowledge, { onFallback: () => (failed = true) });
  return { failed, ...move };
}))"""


def test_a_worker_answers_and_one_that_fails_is_covered_for_and_replaced(open_page, site):
    game = {"seed": 1, "rules": {}, "levels": ["steady"] * 4, "keep_turns": True}
    (played,) = answers_of(HERE / "matches.js", [game])
    turns = played["turns"][:3]
    page = open_page(site, service_workers="block")
    page.goto("/")
    page.evaluate(OPEN, WORKER)

    def failures(turns, *, hasty=False):
        moves = page.evaluate(ASK, [turns, hasty])
        for move, turn in zip(moves, turns, strict=True):
            assert move["seat"] == turn["view"]["seat"]
            assert move["card"] in turn["view"]["playable"]
        return [move["failed"] for move in moves]

    for fault, reply in FAULTS.items():
        script = {"content_type": "text/javascript"} | reply
        page.context.route(f"**{WORKER}", lambda route, _, script=script: route.fulfill(**script))
        assert failures(turns[:1], hasty=fault == "never answers") == [True], fault
        page.context.unroute(f"**{WORKER}")
    # Asked all at once, as when a hint is wanted twice, each gets its own answer.
    assert failures(turns) == [False] * 3

    # What a service worker's takeover does to a worker that is still loading.
    for upset in (lambda route: route.abort(), lambda route: page.evaluate(TAKE_OVER)):
        page.evaluate(OPEN, WORKER)
        page.context.route(f"**{WORKER}", upset, times=1)
        assert failures(turns[:1]) == [False]
