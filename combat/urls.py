"""Every HTTP route. docs/api.md says which of them are promised to stay."""

from django.urls import URLPattern, URLResolver, include, path

from combat.views import (
    abilities,
    api,
    archives,
    backups,
    deletions,
    discord,
    encounters,
    errors,
    forecast,
    health,
    history,
    home,
    invitations,
    joining,
    library,
    manage,
    pages,
    party,
    pictures,
    play,
    preferences,
    rosters,
    rulesets,
    talk,
)
from rules.registry import RULESETS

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
    path("tools/<slug:kind>", play.tool, name="tool"),
    path("figures/<slug:ident>", play.figure, name="figure"),
    path("figures/<slug:ident>/keep", library.copy_from_encounter, name="copy-to-library"),
    path("figures/<slug:ident>/join", party.add_from_encounter, name="add-to-party"),
    path("figures/<slug:ident>/portrait", pictures.portrait, name="portrait"),
    path("portraits/<slug:key>/<slug:ident>", pictures.saved_portrait, name="saved-portrait"),
    path("pictures/<slug:ident>/<slug:size>", pictures.picture, name="picture"),
    path("map-picture", pictures.map_picture, name="map-picture"),
    path("handouts", pictures.handouts, name="handouts"),
    path("handouts/take-down", pictures.show_handout, name="take-down-handout"),
    path("handouts/<slug:ident>/show", pictures.show_handout, name="show-handout"),
    path("handouts/<slug:ident>/delete", pictures.delete_handout, name="delete-handout"),
    path("talk", talk.dialog, name="talk"),
    path("messages", talk.send, name="send-message"),
    path("favourites/<slug:ident>/remove", talk.remove_favourite, name="remove-favourite"),
    path("invitation", invitations.invitation, name="invitation"),
    path("screen/invitation", invitations.invitation_on_screen, name="screen-invitation"),
    path("link", invitations.own_link, name="own-link"),
    path("manage", manage.overview, name="manage"),
    path("manage/lock", manage.lock, name="lock-table"),
    path("manage/name", manage.rename, name="rename-table"),
    path("manage/invitation", manage.renew_invitation, name="renew-invitation"),
    path("manage/delete", manage.delete, name="delete-table"),
    path("seats/<slug:ident>/move", manage.move_seat, name="move-seat"),
    path("seats/<slug:ident>/remove", manage.remove_seat, name="remove-seat"),
    path("seats/<slug:ident>/link", invitations.renew_link, name="renew-link"),
    path("seat-requests/<slug:ident>/let-in", manage.let_in, name="let-in"),
    path("seat-requests/<slug:ident>/turn-away", manage.turn_away, name="turn-away"),
    path("discord", discord.overview, name="discord"),
    path("discord/connect", discord.connect, name="connect-discord"),
    path("discord/disconnect", discord.disconnect, name="disconnect-discord"),
    path("discord/test", discord.say_hello, name="test-discord"),
    path("discord/language", discord.set_language, name="discord-language"),
    path("discord/ping", discord.own_ping, name="own-discord-ping"),
    path("discord/seats/<slug:ident>", discord.set_user_id, name="discord-user-id"),
    path("fights", history.past_fights, name="past-fights"),
    path("encounters", encounters.overview, name="encounters"),
    path("encounters/pause", encounters.pause, name="pause"),
    path("encounters/delete", encounters.delete_many, name="delete-encounters"),
    path("encounters/import", archives.import_encounter, name="import-encounter"),
    path("encounters/<slug:ident>/", include(_encounter)),
    path("deleted", deletions.overview, name="recently-deleted"),
    path("deleted/delete", deletions.delete_all_for_good, name="delete-all-for-good"),
    path("deleted/<slug:ident>/restore", deletions.restore, name="restore-deleted"),
    path("deleted/<slug:ident>/delete", deletions.delete_for_good, name="delete-for-good"),
    path("backups", backups.overview, name="backups"),
    path("export", archives.export_table, name="export-table"),
    path("rosters/<slug:key>", rosters.import_roster, name="import-roster"),
    path("rosters/<slug:key>/preview", rosters.preview, name="preview-roster"),
    path("rosters/<slug:key>/library.csv", rosters.export_library, name="export-library"),
    path("rosters/<slug:key>/party.csv", rosters.export_party, name="export-party"),
    path("pick", library.pick, name="pick"),
    path("rules", rulesets.rules, name="played-rules"),
    path("library", rulesets.library, name="played-library"),
    path("library/<slug:key>", library.overview, name="library"),
    path("library/<slug:key>/new", library.edit, name="new-library-figure"),
    path("library/<slug:key>/delete", library.delete_ticked, name="delete-figures"),
    path("library/<slug:key>/<slug:ident>", library.edit, name="library-figure"),
    path("library/<slug:key>/<slug:ident>/delete", library.delete, name="delete-figure"),
    path("abilities/<slug:key>/<slug:ident>", abilities.edit, name="ability"),
    path("abilities/<slug:key>/<slug:ident>/heal", abilities.heal, name="heal"),
    path("party", rulesets.party, name="played-party"),
    path("party/<slug:key>", party.overview, name="party"),
    path("party/<slug:key>/new", party.edit, name="new-member"),
    path("party/<slug:key>/<slug:ident>", party.edit, name="member"),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("t/<code>/", include(_table)),
    path("t/<code>", play.table, name="table"),
    path("", home.home, name="home"),
    path("tables", home.open_table, name="open-table"),
    path("tables/import", archives.import_table, name="import-table"),
    path("deleted/<slug:ident>/restore", deletions.restore_table, name="restore-table"),
    path(
        "deleted/<slug:ident>/delete", deletions.delete_table_for_good, name="delete-table-for-good"
    ),
    path("join", home.find_table, name="find-table"),
    path("j/<code>", joining.join, name="join"),
    path("j/<code>/waiting", joining.waiting, name="waiting"),
    path("j/<code>/stop-waiting", joining.stop_waiting, name="stop-waiting"),
    path("s/<key>", joining.personal_link, name="personal-link"),
    path("preferences", preferences.keep, name="preferences"),
    path("rules/<slug:key>", pages.rulebook, name="rules"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("health", health.report, name="health"),
]
# These come last, so that no rule set can take an address from the app.
for key, rules in RULESETS.items():
    for name in rules.side_pages:
        urlpatterns.append(
            path(name, pages.side_page, {"key": key, "name": name}, name=f"{key}-{name}")
        )

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
