#include "server/host/admin/commands.hpp"

#include "server/content/document/findings.hpp"
#include "server/host/admin/desk.hpp"

#include <algorithm>
#include <array>

namespace skerry::host::admin {
namespace {

constexpr std::size_t any_number = SIZE_MAX;

constexpr auto all_commands = std::to_array<Command>({
    {"status", "", "The land, the players and the ticks", {0, 0}, status},
    {"health", "", "Fail if progress could not be saved now", {0, 0}, health},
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
    {"reload", "", "Load the data and the scenario again", {0, 0}, reload},
    {"spawn", "ENEMY [COUNT [X Y]]", "Place enemies around a point, or the map's middle", {1, 4}, spawn},
    {"next-land", "", "End this docking now", {0, 0}, next_land},
    {"backup", "[FILE]", "Copy the save to a new file, or with - to standard output", {0, 1}, backup},
    {"restore", "FILE", "Make a backup the world, or with - standard input; keeps the old", {1, 1}, restore},
    {"stop", "", "Save, stop the server, and wait until it has gone", {0, 0}, stop},
});

std::string usage_of(const Command& command) {
    return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

} // namespace

std::span<const Command> commands() {
    return all_commands;
}

std::string commands_help() {
    std::string help = "Commands:\n";
    for (const Command& command : commands()) {
        help += fmt::format("  {:28}{}\n", usage_of(command), command.help);
    }
    return help + "WHO is a seat's number, a name, or at least the first 8 digits of an identity.\n"
                  "Where that could mean two players, say which as seat:NUMBER or id:DIGITS.";
}

Result<const Command*, Failure> find_command(const Words& words) {
    if (words.empty()) {
        return bad_input("give a command\n" + commands_help());
    }
    const auto found = std::ranges::find(commands(), words.front(), &Command::name);
    if (found == commands().end()) {
        std::vector<std::string_view> names;
        std::ranges::transform(commands(), std::back_inserter(names), &Command::name);
        return bad_input(fmt::format("there is no command \"{}\"; {}", content::excerpt(words.front()),
                                     content::suggestion(words.front(), names)));
    }
    if (!found->argument_count.holds(words.size() - 1)) {
        return bad_input("usage: skerry-server admin " + usage_of(*found));
    }
    return &*found;
}

Outcome carry_out(Desk& desk, const Words& words) {
    const auto command = find_command(words);
    if (!command) {
        return command.error();
    }
    return (*command)->run(desk, Arguments(words).subspan(1));
}

} // namespace skerry::host::admin
