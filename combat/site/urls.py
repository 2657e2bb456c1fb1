"""Every address. Only those under /api/v1, and personal links, are promised to stay."""

from django.urls import include, path, re_path

from combat.hosting import health
from combat.views import (
    api,
    encounters,
    entrance,
    errors,
    forecast,
    library,
    past,
    play,
    rosters,
    rosters_archives,
    seating,
    site,
)

_api = [
    path("tables/<code>/answers", api.answer),
    path("tables/<code>", api.table),
    path("tables", api.new_table),
    path("tables/<code>/seats", api.new_seat),
    path("tables/<code>/encounters", api.new_encounter),
    path("tables/<code>/undo", api.undo),
    path("tables/<code>/redo", api.redo),
]

_table = [
    path("answer", play.answer),
    path("undo", play.undo),
    path("redo", play.redo),
    path("live", play.poll),
    path("screen", play.screen),
    path("prompts/<slug:handle>", play.prompt),
    path("figures/<slug:ident>", play.figure),
    path("figures/<slug:ident>/keep", library.keep),
    path("invitation", play.invitation),
    path("link", play.own_link),
    path("gm", entrance.back_to_gm),
    path("manage", seating.manage),
    path("manage/lock", seating.lock),
    path("manage/name", seating.rename),
    path("manage/invitation", seating.renew_invitation),
    path("manage/delete", seating.delete),
    path("seats/<slug:ident>/move", seating.move_seat),
    path("seats/<slug:ident>/remove", seating.remove_seat),
    path("seats/<slug:ident>/link", seating.renew_link),
    path("encounters", encounters.overview),
    path("encounters/pause", encounters.pause),
    path("encounters/<slug:ident>/open", encounters.put_on_table),
    path("encounters/<slug:ident>/again", encounters.run_again),
    path("encounters/<slug:ident>/name", encounters.rename),
    path("encounters/<slug:ident>/delete", encounters.delete),
    path("encounters/<slug:ident>/log", past.log),
    path("encounters/<slug:ident>/replay", past.replay),
    path("encounters/<slug:ident>/forecast", forecast.forecast),
    path("encounters/<slug:ident>/log.md", rosters_archives.export_log),
    path("encounters/<slug:ident>/export", rosters_archives.export_encounter),
    path("encounters/import", rosters_archives.import_encounter),
    path("export", rosters_archives.export_table),
    path("rosters/<slug:key>", rosters.importing),
    path("rosters/<slug:key>/preview", rosters.preview),
    path("rosters/<slug:key>/library.csv", rosters.exporting, {"party": False}),
    path("rosters/<slug:key>/party.csv", rosters.exporting, {"party": True}),
    path("pick", library.pick),
    path("library/<slug:key>", library.shelf),
    path("library/<slug:key>/new", library.entry),
    path("library/<slug:key>/<slug:ident>", library.entry),
    path("library/<slug:key>/<slug:ident>/delete", library.delete),
    path("party/<slug:key>", library.members),
    path("party/<slug:key>/new", library.member),
    path("party/<slug:key>/<slug:ident>", library.member),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("t/<code>/", include(_table)),
    path("t/<code>", play.table),
    path("", entrance.home),
    path("tables", entrance.open_table),
    path("tables/import", rosters_archives.import_table),
    path("join", entrance.find_table),
    path("j/<code>", entrance.join),
    path("s/<key>", entrance.personal_link),
    path("rules/<slug:key>", site.rulebook),
    path("calculator", site.group_calculator),
    re_path(r"^assets/(?P<name>app\.(?:css|js))$", site.asset),
    path("manifest.webmanifest", site.manifest),
    path("health", health.report),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
