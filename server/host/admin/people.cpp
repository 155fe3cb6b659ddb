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
Answer after_rotation(const Desk& desk, const Result<Done>& rotated, Fields fields = {}) {
    if (!rotated) {
        return cannot_run(rotated.error().message + ". The invite has not changed");
    }
    log::info("rotated the invite");
    desk.host->advertise_again();
    std::ranges::copy(invite_fields(desk.host->advert()), std::back_inserter(fields));
    return Report::of(fields);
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
    return after_rotation(desk, desk.host->door().admissions().rotate());
}

Outcome forget_absent(Desk& desk, Arguments /*arguments*/) {
    Admissions& admissions = desk.host->door().admissions();
    const std::size_t before = admissions.entries().size();
    const Result<Done> rotated = admissions.forget_all_but(
        [&](const net::PublicKey& identity) { return seats_at(desk).seat_of(identity).has_value(); });
    return after_rotation(desk, rotated, {{"forgotten", before - admissions.entries().size()}});
}

Outcome kick(Desk& desk, Arguments arguments) {
    const auto reason = chat_line(arguments.subspan(1));
    const auto person =
        reason ? find_person(seated_people(seats_at(desk)), arguments.front(), "has a seat") : reason.error();
    if (!person) {
        return person.error();
    }
    desk.host->game().expel(*person->seat, {net::EndReason::kicked, *reason});
    return Report::of(fields_of("kicked", *person));
}

Outcome ban(Desk& desk, Arguments arguments) {
    const auto reason = chat_line(arguments.subspan(1));
    const auto person =
        reason ? find_person(known_at(desk), arguments.front(), "has been admitted") : reason.error();
    if (!person) {
        return person.error();
    }
    Admissions& admissions = desk.host->door().admissions();
    const Result<Done> rotated = admissions.ban(person->identity, person->name);
    // The ban is stored first, and stands even if the new secret then cannot be.
    const bool banned = admissions.refusal_of({person->identity, admissions.secret()}).has_value();
    if (banned) {
        log::info("banned {}, {}", content::in_quotes(person->name), person->short_identity());
    }
    if (banned && person->seat) {
        desk.host->game().expel(*person->seat, {net::EndReason::banned, *reason});
    }
    return after_rotation(desk, rotated, fields_of("banned", *person));
}

Outcome unban(Desk& desk, Arguments arguments) {
    People banned = known_at(desk);
    std::erase_if(banned, [](const Person& one) { return !one.banned; });
    const auto person = find_person(banned, arguments.front(), "is banned");
    if (!person) {
        return person.error();
    }
    if (const auto lifted = desk.host->door().admissions().unban(person->identity); !lifted) {
        return cannot_run(lifted.error().message);
    }
    log::info("unbanned {}, {}", content::in_quotes(person->name), person->short_identity());
    return Report::of(fields_of("unbanned", *person));
}

} // namespace skerry::host::admin
