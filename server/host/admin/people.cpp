#include "server/content/document/value.hpp"
#include "server/host/admin/desk.hpp"
#include "server/host/admin/person.hpp"
#include "server/host/log.hpp"

// The commands about who may play.

namespace skerry::host::admin {
namespace {

const Seats& seats_at(const Desk& desk) {
    return desk.host->game().party().seats();
}

People known_at(const Desk& desk) {
    return known_people(seats_at(desk), desk.host->door().admissions());
}

Fields fields_of(std::string_view deed, const Person& person) {
    return {{deed, person.name}, {"identity", person.short_identity()}};
}

Fields player_row(const Desk& desk, const Person& person) {
    const net::Transport& transport = desk.host->door().transport();
    const std::optional<net::PeerId> peer = desk.host->game().party().peer_in(*person.seat);
    return {{"seat", index_of(*person.seat)},
            {"identity", person.short_identity()},
            {"held", seats_at(desk).is_held(*person.seat)},
            peer ? Field("address", transport.address_of(*peer).text()) : Field("address"),
            peer ? Field("round_trip_ms", transport.statistics(*peer).round_trip.count())
                 : Field("round_trip_ms"),
            {"name", person.name}};
}

/// Reports `fields` and the new invite.
Later once_rotated(Desk& desk, std::string_view change, Fields fields = {}) {
    return once_stored(desk, change, [&desk, fields = std::move(fields)] {
        log::info("rotated the invite");
        Fields all = fields;
        std::ranges::copy(invite_fields(desk.host->advert()), std::back_inserter(all));
        return Report::of(all);
    });
}

/// Forgets the absent, and says who they were.
Fields forget_absent_people(const Desk& desk) {
    const std::vector<Admission> forgotten = desk.host->door().admissions().forget_absent();
    std::vector<std::string> names;
    std::ranges::transform(forgotten, std::back_inserter(names), &Admission::name);
    const Field invite_again("invite_again", names);
    // The command's own answer is lost if the disk fails.
    if (!names.empty()) {
        log::info("these had no seat, and need the new invite: {}", invite_again.text);
    }
    // A held seat shows nobody in the world, yet its owner is sent the new invite too.
    std::vector<std::string> seated;
    for (const Person& person : seated_people(seats_at(desk))) {
        seated.push_back(person.name + (seats_at(desk).is_held(*person.seat) ? " (held)" : ""));
    }
    return {{"forgotten", names.size()}, invite_again, {"still_seated", seated}};
}

struct Expulsion {
    Person person;
    std::string reason;
};

Result<Expulsion, Failure> read_expulsion(const Desk& desk, Arguments arguments, const People& eligible,
                                          std::string_view among) {
    const auto meant = find_person(arguments, eligible, among, known_at(desk));
    const auto reason = meant ? chat_line(meant->rest) : meant.error();
    if (!reason) {
        return reason.error();
    }
    // The one who is sent away shows the reason, and may keep it.
    return Expulsion{meant->person, net::without_invites(*reason)};
}

} // namespace

Fields invite_fields(const Advert& advert) {
    return {{"invite", advert.invite.text()}, {"reach", advert.reach}, {"local", advert.local.text()}};
}

Outcome players(Desk& desk, Arguments /*arguments*/) {
    std::vector<Fields> rows;
    for (const Person& person : seated_people(seats_at(desk))) {
        rows.push_back(player_row(desk, person));
    }
    return Report::table(rows, "nobody has a seat");
}

Outcome admitted(Desk& desk, Arguments /*arguments*/) {
    std::vector<Fields> rows;
    for (const Person& person : known_at(desk)) {
        rows.push_back({{"identity", person.short_identity()},
                        person.seat ? Field("seat", index_of(*person.seat)) : Field("seat"),
                        {"banned", person.banned},
                        {"name", person.name}});
    }
    return Report::table(rows, "nobody has been admitted");
}

Outcome invite(Desk& desk, Arguments /*arguments*/) {
    return Report::of(invite_fields(desk.host->advert()));
}

Outcome rotate_invite(Desk& desk, Arguments /*arguments*/) {
    desk.host->door().admissions().rotate();
    return once_rotated(desk, "The old invite lets no newcomer in");
}

Outcome forget_absent(Desk& desk, Arguments /*arguments*/) {
    return once_rotated(desk, "The absent are forgotten", forget_absent_people(desk));
}

Outcome kick(Desk& desk, Arguments arguments) {
    const auto kicked = read_expulsion(desk, arguments, seated_people(seats_at(desk)), "has a seat");
    if (!kicked) {
        return kicked.error();
    }
    desk.host->game().expel(*kicked->person.seat, {net::EndReason::kicked, kicked->reason});
    return Report::of(fields_of("kicked", kicked->person));
}

Outcome ban(Desk& desk, Arguments arguments) {
    const auto banned = read_expulsion(desk, arguments, known_at(desk), "has been admitted");
    if (!banned) {
        return banned.error();
    }
    const Person& person = banned->person;
    desk.host->door().admissions().ban(person.identity, person.name);
    log::info("banned {}, {}", content::in_quotes(person.name), person.short_identity());
    if (person.seat) {
        desk.host->game().expel(*person.seat, {net::EndReason::banned, banned->reason});
    }
    // Any identity without a seat may be the banned player's spare.
    Fields fields = fields_of("banned", person);
    std::ranges::copy(forget_absent_people(desk), std::back_inserter(fields));
    return once_rotated(desk, "The ban is in force", std::move(fields));
}

Outcome unban(Desk& desk, Arguments arguments) {
    People banned = known_at(desk);
    std::erase_if(banned, [](const Person& one) { return !one.banned; });
    const auto meant = find_person(arguments, banned, "is banned", {});
    if (!meant || !meant->rest.empty()) {
        return meant ? cannot_run(
                           fmt::format("nobody who is banned has all of that as a name; did you mean {}?",
                                       content::in_quotes(meant->person.name)))
                     : meant.error();
    }
    const Person& person = meant->person;
    desk.host->door().admissions().unban(person.identity);
    log::info("unbanned {}, {}", content::in_quotes(person.name), person.short_identity());
    return once_stored(desk, "The ban is lifted",
                       [person] { return Report::of(fields_of("unbanned", person)); });
}

} // namespace skerry::host::admin
