#pragma once

#include "server/host/admin/exchange.hpp"
#include "server/host/admin/outcome.hpp"
#include "shared/core/ratio.hpp"

#include <span>

namespace skerry::host::admin {

struct Desk;
using Arguments = std::span<const std::string>;

struct Command {
    std::string_view name;
    std::string_view arguments; ///< As the help shows them.
    std::string_view help;
    Range<std::size_t> argument_count;
    Outcome (*run)(Desk& desk, Arguments arguments);
};

std::span<const Command> commands();
/// A line for each command.
std::string commands_help();

/// The command that the first word names, if the rest are as many as it takes.
Result<const Command*, Failure> find_command(const Words& words);

Outcome carry_out(Desk& desk, const Words& words);

} // namespace skerry::host::admin
