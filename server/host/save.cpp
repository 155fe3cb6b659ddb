#include "server/host/save.hpp"

#include "shared/core/names.hpp"

#include <fmt/core.h>

namespace skerry::host {
namespace {

/// "SKRY", which tells a save from any other SQLite file.
constexpr std::int64_t application_id = 0x534B5259;

constexpr auto tables = core::names(
    "CREATE TABLE world (seed INTEGER NOT NULL, cycle INTEGER NOT NULL CHECK (cycle BETWEEN 0 AND "
    "4294967295))",
    "CREATE TABLE harvested_nodes (land TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, "
    "PRIMARY KEY (land, x, y))",
    "CREATE TABLE banked_hauls (cycle INTEGER NOT NULL, land TEXT NOT NULL, player TEXT NOT NULL, "
    "amount INTEGER NOT NULL CHECK (amount > 0))");

std::optional<std::string> write_new_save(const std::filesystem::path& file, std::uint64_t seed) {
    Database database(file);
    database.run("BEGIN");
    database.run(fmt::format("PRAGMA application_id = {}", application_id));
    database.run(fmt::format("PRAGMA user_version = {}", Save::version));
    for (const std::string_view table : tables) {
        database.run(table);
    }
    database.run("INSERT INTO world VALUES (?, 0)", {static_cast<std::int64_t>(seed)});
    database.run("COMMIT");
    return database.take_failure();
}

/// It appears whole or not at all, so a save that is empty or half made is a damaged one.
std::optional<std::string> create_save(const std::filesystem::path& file, std::uint64_t seed) {
    const std::string draft = file.string() + ".draft";
    std::error_code error;
    for (const std::string& leftover : {draft, draft + "-journal", file.string() + "-journal"}) {
        std::filesystem::remove(leftover, error);
    }
    if (auto failure = write_new_save(draft, seed)) {
        return failure;
    }
    std::filesystem::rename(draft, file, error);
    return error ? std::optional(error.message()) : std::nullopt;
}

Error refused(const std::filesystem::path& file, const std::string& fault) {
    return {fmt::format("the save {} {}. It has not been touched; to start a new world, move it away or give "
                        "another --state-dir",
                        file.string(), fault)};
}

std::string damage(const std::string& cause) {
    return "is damaged or unreadable (" + cause + ")";
}

} // namespace

Result<Save> Save::open(const std::filesystem::path& file, std::uint64_t seed_if_new) {
    std::error_code ignored;
    if (!std::filesystem::exists(std::filesystem::symlink_status(file, ignored))) {
        if (const auto failure = create_save(file, seed_if_new)) {
            return Error{fmt::format("cannot make the save {}: {}", file.string(), *failure)};
        }
    }
    Save save(file);
    if (const auto fault = save.fault()) {
        return refused(file, *fault);
    }
    Database& database = save.database_;
    save.seed_ = static_cast<std::uint64_t>(database.integer("SELECT seed FROM world"));
    save.cycle_ = static_cast<std::uint32_t>(database.integer("SELECT cycle FROM world"));
    save.bank_ = database.integer("SELECT coalesce(sum(amount), 0) FROM banked_hauls");
    // EXTRA also syncs the journal's removal, without which a power cut could undo a commit.
    database.run("PRAGMA synchronous = EXTRA");
    if (const auto failure = database.take_failure()) {
        return refused(file, damage(*failure));
    }
    return save;
}

std::optional<std::string> Save::fault() {
    const bool ours = database_.integer("PRAGMA application_id") == application_id;
    const std::int64_t found = database_.integer("PRAGMA user_version");
    if (found > version) {
        return fmt::format("is from a newer release: its version is {}, and this server reads {}", found,
                           version);
    }
    const bool sound =
        database_.integer("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'") == 0;
    if (const auto failure = database_.take_failure()) {
        return damage(*failure);
    }
    if (!ours || found < 1) {
        return damage("it is not a Skerry save");
    }
    return sound ? std::nullopt : std::optional(damage("it fails SQLite's integrity check"));
}

Result<std::vector<Vec2>> Save::harvested(const std::string& land) {
    std::vector<Vec2> nodes;
    for (const Database::Row& row :
         database_.run("SELECT x, y FROM harvested_nodes WHERE land = ?", {land})) {
        nodes.push_back({static_cast<Length>(row[0]), static_cast<Length>(row[1])});
    }
    if (const auto failure = database_.take_failure()) {
        return refused(file_, damage(*failure));
    }
    return nodes;
}

Result<Done> Save::write(std::span<const Change> changes) {
    database_.run("BEGIN IMMEDIATE");
    for (const Change& change : changes) {
        apply(change);
    }
    database_.run("COMMIT");
    if (const auto failure = database_.take_failure()) {
        return Error{fmt::format("cannot write the save {}: {}", file_.string(), *failure)};
    }
    for (const Change& change : changes) {
        if (const auto* const haul = std::get_if<Banked>(&change)) {
            bank_ += haul->amount;
        } else if (const auto* const docking = std::get_if<Docked>(&change)) {
            cycle_ = docking->cycle;
        }
    }
    return Done{};
}

Result<std::string> Save::copy() {
    std::string bytes = database_.serialize();
    if (const auto failure = database_.take_failure()) {
        return Error{fmt::format("cannot read the save {}: {}", file_.string(), *failure)};
    }
    return bytes;
}

void Save::apply(const Change& change) {
    if (const auto* const node = std::get_if<Harvested>(&change)) {
        database_.run("INSERT OR IGNORE INTO harvested_nodes (land, x, y) VALUES (?, ?, ?)",
                      {node->land, node->at.x, node->at.y});
    } else if (const auto* const haul = std::get_if<Banked>(&change)) {
        database_.run(
            "INSERT INTO banked_hauls (cycle, land, player, amount) SELECT cycle, ?, ?, ? FROM world",
            {haul->land, haul->player, haul->amount});
    } else {
        database_.run("UPDATE world SET cycle = ?", {std::get<Docked>(change).cycle});
        database_.run("DELETE FROM harvested_nodes");
    }
}

} // namespace skerry::host
