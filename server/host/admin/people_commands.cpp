#include "server/document/value.hpp"
#include "server/host/admin/commands.hpp"
#include "server/host/admin/person.hpp"
#include "server/host/host.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/text/text.hpp"

// These commands are about the players: who may join, who is seated, and what they are told.

namespace skerry::host::admin {
namespace {

const Seats& seats_at(const Context& context) {
    return context.host->game().party().seats();
}

People known_at(const Context& context) {
    return known_people(seats_at(context), context.host->gateway().access_control());
}

Fields fields_of(std::string_view key, const Person& person) {
    return {{key, person.name}, {"identity", person.short_identity()}};
}

Fields player_row(const Context& context, const Person& person) {
    const net::Transport& transport = context.host->gateway().transport();
    const std::optional<net::PeerId> peer = context.host->game().party().peer_in(*person.seat);
    const std::vector<Delivery::Rate> rates = context.host->game().party().delivery().rates;
    const auto rate = std::ranges::find(rates, *person.seat, &Delivery::Rate::seat);
    return {{"seat", index_of(*person.seat)},
            {"identity", person.short_identity()},
            {"held", seats_at(context).is_held(*person.seat)},
            peer ? Field("address", transport.address_of(*peer).text()) : Field("address"),
            peer ? Field("round_trip_ms", transport.statistics(*peer).round_trip.count())
                 : Field("round_trip_ms"),
            rate != rates.end() ? Field("kbit_s", rate->kbit_a_second()) : Field("kbit_s"),
            {"name", person.name}};
}

/// Answers with `fields` and the new invite, once that invite is on the disk.
PendingAnswer once_rotated(Context& context, std::string_view change, Fields fields = {}) {
    return once_stored(context, change, [&context, fields = std::move(fields)] {
        log::info("rotated the invite");
        Fields all = fields;
        std::ranges::copy(invite_fields(context.host->addresses()), std::back_inserter(all));
        return Report::of(all);
    });
}

/// Forgets every identity that has no seat, and returns the fields that say who they were.
Fields forget_absent_people(const Context& context) {
    const std::vector<Admission> forgotten = context.host->gateway().access_control().forget_absent();
    std::vector<std::string> names;
    std::ranges::transform(forgotten, std::back_inserter(names), &Admission::name);
    const Field invite_again("invite_again", names);
    // The names are logged too, because the command's own answer is lost if the disk fails.
    if (!names.empty()) {
        log::info("these had no seat, and need the new invite: {}", invite_again.text);
    }
    // A held seat shows nobody in the world, yet its owner is sent the new invite too.
    std::vector<std::string> seated;
    for (const Person& person : seated_people(seats_at(context))) {
        seated.push_back(person.name + (seats_at(context).is_held(*person.seat) ? " (held)" : ""));
    }
    return {{"forgotten", names.size()}, invite_again, {"still_seated", seated}};
}

/// Joins the words into one line of plain text, which must fit in a line of chat.
Result<std::string, Failure> chat_line(Arguments words) {
    std::string text;
    for (const std::string& word : words) {
        text += word + " ";
    }
    std::string line = text::plain_text(text, text.size());
    if (line != text::plain_text(text, text::max_chat_length)) {
        return bad_input(
            fmt::format("the text is longer than the limit of {} characters", text::max_chat_length));
    }
    return line;
}

struct Removal {
    Person person;
    std::string reason;
};

Result<Removal, Failure> read_removal(const Context& context, Arguments arguments, const People& eligible,
                                      std::string_view among) {
    const auto match = find_person(arguments, eligible, among, known_at(context));
    const auto reason = match ? chat_line(match->rest) : match.error();
    if (!reason) {
        return reason.error();
    }
    // The removed player's client shows the reason, and may keep it.
    return Removal{match->person, net::without_invites(*reason)};
}

Outcome players(Context& context, Arguments /*arguments*/) {
    std::vector<Fields> rows;
    for (const Person& person : seated_people(seats_at(context))) {
        rows.push_back(player_row(context, person));
    }
    return Report::table(rows, "nobody has a seat");
}

Outcome admitted(Context& context, Arguments /*arguments*/) {
    std::vector<Fields> rows;
    for (const Person& person : known_at(context)) {
        rows.push_back({{"identity", person.short_identity()},
                        person.seat ? Field("seat", index_of(*person.seat)) : Field("seat"),
                        {"banned", person.banned},
                        {"name", person.name}});
    }
    return Report::table(rows, "nobody has been admitted");
}

Outcome invite(Context& context, Arguments /*arguments*/) {
    return Report::of(invite_fields(context.host->addresses()));
}

Outcome rotate_invite(Context& context, Arguments /*arguments*/) {
    context.host->gateway().access_control().rotate();
    return once_rotated(context, "The old invite lets no newcomer in");
}

Outcome forget_absent(Context& context, Arguments /*arguments*/) {
    return once_rotated(context, "The absent are forgotten", forget_absent_people(context));
}

Outcome kick(Context& context, Arguments arguments) {
    const auto kicked = read_removal(context, arguments, seated_people(seats_at(context)), "has a seat");
    if (!kicked) {
        return kicked.error();
    }
    context.host->game().expel(*kicked->person.seat, {net::EndReason::kicked, kicked->reason});
    return Report::of(fields_of("kicked", kicked->person));
}

Outcome ban(Context& context, Arguments arguments) {
    const auto banned = read_removal(context, arguments, known_at(context), "has been admitted");
    if (!banned) {
        return banned.error();
    }
    const Person& person = banned->person;
    context.host->gateway().access_control().ban(person.identity, person.name);
    log::info("banned {}, {}", document::in_quotes(person.name), person.short_identity());
    if (person.seat) {
        context.host->game().expel(*person.seat, {net::EndReason::banned, banned->reason});
    }
    context.host->game().release_share(person.identity);
    // Any identity without a seat may be the banned player's spare.
    Fields fields = fields_of("banned", person);
    std::ranges::copy(forget_absent_people(context), std::back_inserter(fields));
    return once_rotated(context, "The ban is in force", std::move(fields));
}

Outcome unban(Context& context, Arguments arguments) {
    People banned = known_at(context);
    std::erase_if(banned, [](const Person& one) { return !one.banned; });
    const auto match = find_person(arguments, banned, "is banned", {});
    if (!match || !match->rest.empty()) {
        return match ? cannot_run(
                           fmt::format("nobody who is banned has all of that as a name; did you mean {}?",
                                       document::in_quotes(match->person.name)))
                     : match.error();
    }
    const Person& person = match->person;
    context.host->gateway().access_control().unban(person.identity);
    log::info("unbanned {}, {}", document::in_quotes(person.name), person.short_identity());
    return once_stored(context, "The ban is lifted",
                       [person] { return Report::of(fields_of("unbanned", person)); });
}

Outcome say(Context& context, Arguments arguments) {
    const auto line = chat_line(arguments);
    if (!line || line->empty()) {
        return line ? bad_input("there is nothing to say") : line.error();
    }
    context.host->game().say(*line);
    return Report::of({{"said", *line}});
}

} // namespace

Fields invite_fields(const InviteAddresses& addresses) {
    return {
        {"invite", addresses.invite.text()}, {"reach", addresses.reach}, {"local", addresses.local.text()}};
}

std::vector<Command> people_commands() {
    return {
        {"players", "", "Who has a seat", {0, 0}, players},
        {"admitted", "", "Everyone who has had a seat, and who is banned", {0, 0}, admitted},
        {"invite", "", "The invite", {0, 0}, invite},
        {"rotate-invite", "", "Make a new invite; those already admitted keep theirs", {0, 0}, rotate_invite},
        {"forget-absent",
         "",
         "Rotate, and make all who have no seat now need the new invite",
         {0, 0},
         forget_absent},
        {"kick", "WHO [REASON...]", "Free a player's seat; they may come back", {1, any_number}, kick},
        {"ban",
         "WHO [REASON...]",
         "Refuse a player from now on, and do as forget-absent does",
         {1, any_number},
         ban},
        {"unban", "WHO", "Lift a ban", {1, any_number}, unban},
        {"say", "TEXT...", "Put a line in the players' chat", {1, any_number}, say},
    };
}

} // namespace skerry::host::admin
