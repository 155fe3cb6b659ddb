#include "server/host/storage/save.hpp"

#include "server/host/storage/database.hpp"
#include "shared/core/ids.hpp"
#include "shared/net/secure/crypto.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::host {
namespace {

/// This spells "SKRY", and tells a save from any other SQLite file.
constexpr std::int64_t application_id = 0x534B5259;

constexpr auto tables = core::names(
    "CREATE TABLE world (seed INTEGER NOT NULL, cycle INTEGER NOT NULL CHECK (cycle BETWEEN 0 AND "
    "4294967295))",
    "CREATE TABLE harvested_nodes (land TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, "
    "PRIMARY KEY (land, x, y))",
    "CREATE TABLE banked_hauls (cycle INTEGER NOT NULL, land TEXT NOT NULL, player TEXT NOT NULL, "
    "amount INTEGER NOT NULL CHECK (amount > 0), identity TEXT)");

Error damage(std::string_view cause) {
    return {fmt::format("is damaged ({})", cause)};
}

WorldProgress read_progress(Database& database) {
    WorldProgress progress{static_cast<std::uint64_t>(database.integer("SELECT seed FROM world")),
                           static_cast<std::uint32_t>(database.integer("SELECT cycle FROM world")),
                           database.integer("SELECT coalesce(sum(amount), 0) FROM banked_hauls")};
    for (const Database::Row& row : database.run(
             "SELECT CAST(land AS TEXT), CAST(x AS INTEGER), CAST(y AS INTEGER) FROM harvested_nodes "
             "ORDER BY 1, 2, 3")) {
        progress.harvested[std::get<std::string>(row[0])].push_back(
            {static_cast<Length>(std::get<std::int64_t>(row[1])),
             static_cast<Length>(std::get<std::int64_t>(row[2]))});
    }
    return progress;
}

void apply_change(Database& database, const Save::Change& change) {
    const auto* const haul = std::get_if<Save::Banked>(&change);
    if (haul == nullptr) {
        database.run("UPDATE world SET cycle = ?", {std::int64_t{std::get<Save::Docked>(change).cycle}});
        database.run("DELETE FROM harvested_nodes");
        return;
    }
    database.run("INSERT INTO banked_hauls (cycle, land, player, amount, identity) "
                 "SELECT cycle, ?, ?, ?, ? FROM world",
                 {haul->land, haul->name, std::int64_t{haul->amount}, net::to_hex(haul->identity)});
    for (const Vec2 node : haul->nodes) {
        database.run("INSERT OR IGNORE INTO harvested_nodes (land, x, y) VALUES (?, ?, ?)",
                     {haul->land, std::int64_t{node.x}, std::int64_t{node.y}});
    }
}

/// Makes a save of the database, and checks it as the next start would.
Result<Save> save_in(Database& database) {
    const std::string bytes = database.serialize();
    if (const auto fault = database.take_fault()) {
        return damage(fault->message);
    }
    return Save::parse(bytes);
}

} // namespace

Save Save::fresh(std::uint64_t seed) {
    Database database{std::string_view()};
    database.run(fmt::format("PRAGMA application_id = {}", application_id));
    database.run(fmt::format("PRAGMA user_version = {}", version));
    for (const std::string_view table : tables) {
        database.run(table);
    }
    database.run("INSERT INTO world VALUES (?, 0)", {static_cast<std::int64_t>(seed)});
    return *save_in(database);
}

Result<Save> Save::parse(std::string_view bytes) {
    if (bytes.size() > max_bytes) {
        return Error{fmt::format("is larger than the limit of {} MiB", max_bytes >> 20U)};
    }
    if (bytes.empty()) {
        return damage("it is empty");
    }
    if (bytes.starts_with("\x1F\x8B")) {
        return Error{"is compressed: unpack it with gunzip first"};
    }
    Database database{bytes};
    Save save;
    const bool ours = database.integer("PRAGMA application_id") == application_id;
    save.version_ = database.integer("PRAGMA user_version");
    if (const auto fault = database.take_fault()) {
        return damage(fault->message);
    }
    if (!ours || save.version_ < 1) {
        return damage("it is not a Skerry save");
    }
    if (save.version_ > version) {
        return Error{fmt::format("is from a newer release: its version is {}, and this server reads {}",
                                 save.version_, version)};
    }
    if (database.integer("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'") > 0) {
        return damage("it fails SQLite's integrity check");
    }
    save.progress_ = read_progress(database);
    // A missing column is found now, and not when the first haul is banked.
    database.run(fmt::format("SELECT cycle, land, player{} FROM banked_hauls LIMIT 0",
                             save.is_current() ? ", identity" : ""));
    save.bytes_ = database.serialize();
    // SQLite reads the missing end of a last page as zeros.
    if (bytes.size() %
            static_cast<std::size_t>(std::max<std::int64_t>(database.integer("PRAGMA page_size"), 1)) !=
        0) {
        return damage("it has been cut off or added to");
    }
    if (const auto fault = database.take_fault()) {
        return damage(fault->message);
    }
    return save;
}

Result<Save> Save::migrated(std::span<const Admission> admitted) const {
    if (is_current()) {
        return *this;
    }
    Database database{std::string_view(bytes_)};
    database.run("ALTER TABLE banked_hauls ADD COLUMN identity TEXT");
    database.run("CREATE TEMP TABLE admitted (name TEXT, identity TEXT)");
    for (const Admission& entry : admitted) {
        database.run("INSERT INTO admitted VALUES (?, ?)", {entry.name, net::to_hex(entry.identity)});
    }
    database.run("UPDATE banked_hauls SET identity = sole.identity FROM (SELECT name, identity FROM admitted "
                 "GROUP BY name HAVING count(*) = 1) AS sole WHERE sole.name = player");
    database.run(fmt::format("PRAGMA user_version = {}", version));
    return save_in(database);
}

Result<Save> Save::with(std::span<const Change> changes) const {
    SKERRY_ASSERT(is_current());
    if (changes.empty()) {
        return *this;
    }
    Database database{std::string_view(bytes_)};
    for (const Change& change : changes) {
        apply_change(database, change);
    }
    return save_in(database);
}

} // namespace skerry::host
