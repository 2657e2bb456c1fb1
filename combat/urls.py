"""Every HTTP route. docs/api.md says which of them are promised to stay."""

from django.urls import URLPattern, URLResolver, include, path

from combat.views import (
    abilities,
    api,
    archives,
    encounters,
    errors,
    forecast,
    health,
    history,
    joining,
    library,
    manage,
    pages,
    party,
    play,
    rosters,
    talk,
)

_api = [
    path("tables/<code>/answers", api.answer, name="api-answer"),
    path("tables/<code>", api.table, name="api-table"),
    path("tables", api.new_table, name="api-new-table"),
    path("tables/<code>/seats", api.new_seat, name="api-new-seat"),
    path("tables/<code>/encounters", api.new_encounter, name="api-new-encounter"),
    path("tables/<code>/undo", api.undo, name="api-undo"),
    path("tables/<code>/redo", api.redo, name="api-redo"),
    path("tables/<code>/messages", api.new_message, name="api-new-message"),
]

_encounter = [
    path("open", encounters.put_on_table, name="put-on-table"),
    path("resume", encounters.resume, name="resume"),
    path("again", encounters.run_again, name="run-again"),
    path("name", encounters.rename, name="rename-encounter"),
    path("delete", encounters.delete, name="delete-encounter"),
    path("log", history.log, name="log"),
    path("log.md", history.export_log, name="export-log"),
    path("replay", history.replay, name="replay"),
    path("forecast", forecast.forecast, name="forecast"),
    path("export", archives.export_encounter, name="export-encounter"),
]

# A `key` is a rule set's, and an `ident` is the id of whatever the address is about.
_table: list[URLPattern | URLResolver] = [
    path("answer", play.answer, name="answer"),
    path("undo", play.undo, name="undo"),
    path("redo", play.redo, name="redo"),
    path("live", play.poll, name="poll"),
    path("screen", play.screen, name="screen"),
    path("prompts/<slug:handle>", play.prompt, name="prompt"),
    path("figures/<slug:ident>", play.figure, name="figure"),
    path("figures/<slug:ident>/keep", library.copy_from_encounter, name="copy-to-library"),
    path("figures/<slug:ident>/join", party.add_from_encounter, name="add-to-party"),
    path("talk", talk.dialog, name="talk"),
    path("messages", talk.send, name="send-message"),
    path("favourites/<slug:ident>/remove", talk.remove_favourite, name="remove-favourite"),
    path("invitation", joining.invitation, name="invitation"),
    path("link", joining.own_link, name="own-link"),
    path("gm", joining.back_to_gm, name="back-to-gm"),
    path("manage", manage.overview, name="manage"),
    path("manage/lock", manage.lock, name="lock-table"),
    path("manage/name", manage.rename, name="rename-table"),
    path("manage/invitation", manage.renew_invitation, name="renew-invitation"),
    path("manage/delete", manage.delete, name="delete-table"),
    path("seats/<slug:ident>/move", manage.move_seat, name="move-seat"),
    path("seats/<slug:ident>/remove", manage.remove_seat, name="remove-seat"),
    path("seats/<slug:ident>/link", manage.renew_link, name="renew-link"),
    path("fights", history.past_fights, name="past-fights"),
    path("encounters", encounters.overview, name="encounters"),
    path("encounters/pause", encounters.pause, name="pause"),
    path("encounters/import", archives.import_encounter, name="import-encounter"),
    path("encounters/<slug:ident>/", include(_encounter)),
    path("export", archives.export_table, name="export-table"),
    path("rosters/<slug:key>", rosters.import_roster, name="import-roster"),
    path("rosters/<slug:key>/preview", rosters.preview, name="preview-roster"),
    path("rosters/<slug:key>/library.csv", rosters.export_library, name="export-library"),
    path("rosters/<slug:key>/party.csv", rosters.export_party, name="export-party"),
    path("pick", library.pick, name="pick"),
    path("library/<slug:key>", library.overview, name="library"),
    path("library/<slug:key>/new", library.edit, name="new-library-figure"),
    path("library/<slug:key>/delete", library.delete_ticked, name="delete-figures"),
    path("library/<slug:key>/<slug:ident>", library.edit, name="library-figure"),
    path("library/<slug:key>/<slug:ident>/delete", library.delete, name="delete-figure"),
    path("abilities/<slug:key>/<slug:ident>", abilities.edit, name="ability"),
    path("party/<slug:key>", party.overview, name="party"),
    path("party/<slug:key>/new", party.edit, name="new-member"),
    path("party/<slug:key>/<slug:ident>", party.edit, name="member"),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("t/<code>/", include(_table)),
    path("t/<code>", play.table, name="table"),
    path("", joining.home, name="home"),
    path("tables", joining.open_table, name="open-table"),
    path("tables/import", archives.import_table, name="import-table"),
    path("join", joining.find_table, name="find-table"),
    path("j/<code>", joining.join, name="join"),
    path("s/<key>", joining.personal_link, name="personal-link"),
    path("rules/<slug:key>", pages.rulebook, name="rules"),
    path("calculator", pages.group_calculator, name="calculator"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("health", health.report, name="health"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
