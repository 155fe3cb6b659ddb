#include "server/host/storage/save_tables.hpp"

#include "shared/net/secure/crypto.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::host::save_tables {
namespace {

constexpr auto version_2_tables = core::names(
    "CREATE TABLE world (seed INTEGER NOT NULL, cycle INTEGER NOT NULL CHECK (cycle BETWEEN 0 AND "
    "4294967295))",
    "CREATE TABLE harvested_nodes (land TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, "
    "PRIMARY KEY (land, x, y))",
    "CREATE TABLE banked_hauls (cycle INTEGER NOT NULL, land TEXT NOT NULL, player TEXT NOT NULL, "
    "amount INTEGER NOT NULL CHECK (amount > 0), identity TEXT)");

// The rows of a table that holds a list are in the order of their rowids.
constexpr auto version_3_tables = core::names(
    "CREATE TABLE campaign (difficulty TEXT NOT NULL CHECK (difficulty IN ('normal', 'hard', 'super-hard')), "
    "campaign INTEGER NOT NULL CHECK (campaign >= 0), chapter INTEGER NOT NULL CHECK (chapter >= 0), "
    "raids INTEGER NOT NULL, land TEXT NOT NULL, raided INTEGER NOT NULL)",
    "CREATE TABLE docked_stage (campaign INTEGER NOT NULL, chapter INTEGER NOT NULL, "
    "prosperity INTEGER NOT NULL)",
    "CREATE TABLE recent_lands (land TEXT NOT NULL)", "CREATE TABLE claimed_bosses (enemy TEXT NOT NULL)",
    "CREATE TABLE owned_purchases (purchase TEXT NOT NULL)",
    "CREATE TABLE payments (cycle INTEGER NOT NULL, purchase TEXT NOT NULL, player TEXT NOT NULL, "
    "amount INTEGER NOT NULL CHECK (amount >= 0))",
    "CREATE TABLE players (identity TEXT PRIMARY KEY, name TEXT NOT NULL, share INTEGER NOT NULL CHECK "
    "(share >= 0), last_seen INTEGER NOT NULL, last_cycle INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE loadouts (identity TEXT NOT NULL, purchase TEXT NOT NULL)",
    "CREATE TABLE scores (identity TEXT NOT NULL, banked INTEGER NOT NULL, kills INTEGER NOT NULL, "
    "revives INTEGER NOT NULL, damage INTEGER NOT NULL, downs INTEGER NOT NULL)",
    "CREATE TABLE summary (cycle INTEGER NOT NULL, land_name TEXT NOT NULL, ended_chapter INTEGER NOT NULL, "
    "ended_campaign INTEGER NOT NULL)",
    "CREATE TABLE summary_rows (name TEXT NOT NULL, banked INTEGER NOT NULL, kills INTEGER NOT NULL, "
    "revives INTEGER NOT NULL, damage INTEGER NOT NULL, downs INTEGER NOT NULL)");

/// Reads a row's values from left to right. A save may have been edited, so each is given a safe range.
class Columns {
public:
    Columns(Database& database, const Database::Row& row) : database_(&database), row_(&row) {}

    std::string text() { return next<std::string>(); }
    std::int64_t up_to(std::int64_t most) { return std::clamp<std::int64_t>(next<std::int64_t>(), 0, most); }
    std::int32_t count() { return static_cast<std::int32_t>(up_to(1'000'000'000)); }
    /// Reads the number of a campaign or a chapter.
    std::int32_t step() { return static_cast<std::int32_t>(up_to(1000)); }
    std::uint32_t cycle() { return static_cast<std::uint32_t>(up_to(UINT32_MAX)); }
    bool flag() { return up_to(1) == 1; }
    world::Score score() { return {count(), count(), count(), count(), count()}; }

    net::PublicKey identity() {
        net::PublicKey key{};
        if (!net::from_hex(text(), key)) {
            database_->fail("an identity is not 64 hexadecimal digits");
        }
        return key;
    }

private:
    template <typename Value>
    Value next() {
        const auto* const value = std::get_if<Value>(&row_->at(column_++));
        if (value == nullptr) {
            database_->fail("a column holds the wrong kind of value");
        }
        return value == nullptr ? Value{} : *value;
    }

    Database* database_;
    const Database::Row* row_;
    std::size_t column_ = 0;
};

template <typename Take>
void for_each_row(Database& database, std::string_view sql, Take take) {
    for (const Database::Row& row : database.run(sql)) {
        take(Columns(database, row));
    }
}

/// A table with one column of text.
struct ListTable {
    std::string_view table;
    std::string_view column;
    std::vector<std::string> sim::Progress::* member;
};
constexpr std::array list_tables{ListTable{"owned_purchases", "purchase", &sim::Progress::owned},
                                 ListTable{"recent_lands", "land", &sim::Progress::recent},
                                 ListTable{"claimed_bosses", "enemy", &sim::Progress::claimed}};

void read_campaign(Database& database, WorldProgress& progress) {
    sim::Progress& campaign = progress.campaign;
    database.integer("SELECT chapter FROM campaign");
    for_each_row(database, "SELECT difficulty, campaign, chapter, raids, land, raided FROM campaign",
                 [&](Columns row) {
                     progress.difficulty =
                         core::from_name<world::Difficulty>(row.text()).value_or(world::Difficulty{});
                     campaign = {.campaign = row.step(),
                                 .chapter = row.step(),
                                 .raids = row.count(),
                                 .docked = row.text(),
                                 .raided = row.flag()};
                 });
    for_each_row(database, "SELECT campaign, chapter, prosperity FROM docked_stage",
                 [&](Columns row) { campaign.drawn = sim::Stage{row.step(), row.step(), row.count()}; });
    for (const ListTable& list : list_tables) {
        for_each_row(database, fmt::format("SELECT {} FROM {} ORDER BY rowid", list.column, list.table),
                     [&](Columns row) { (campaign.*list.member).push_back(row.text()); });
    }
}

void read_players(Database& database, WorldProgress& progress) {
    constexpr std::int64_t latest_time = std::int64_t{1} << 40U;
    for_each_row(database, "SELECT identity, name, share, last_seen, last_cycle FROM players",
                 [&](Columns row) {
                     PlayerRecord& record = progress.players[row.identity()];
                     record.name = row.text();
                     record.share = std::min<std::int64_t>(row.count(), progress.bank);
                     record.last_seen += std::chrono::seconds(row.up_to(latest_time));
                     record.last_cycle = row.cycle();
                 });
    for_each_row(database, "SELECT identity, purchase FROM loadouts ORDER BY rowid", [&](Columns row) {
        PlayerRecord& record = progress.players[row.identity()];
        record.loadout.push_back(row.text());
    });
    for_each_row(database, "SELECT identity, banked, kills, revives, damage, downs FROM scores",
                 [&](Columns row) {
                     PlayerRecord& record = progress.players[row.identity()];
                     record.score = row.score();
                 });
}

std::optional<world::Summary> read_last_summary(Database& database) {
    std::vector<world::SummaryRow> rows;
    for_each_row(database,
                 "SELECT name, banked, kills, revives, damage, downs FROM summary_rows ORDER BY rowid",
                 [&](Columns row) { rows.push_back({row.text(), row.score()}); });
    std::optional<world::Summary> summary;
    for_each_row(database, "SELECT cycle, land_name, ended_chapter, ended_campaign FROM summary",
                 [&](Columns row) {
                     summary = world::Summary{row.cycle(), row.text(), rows, row.flag(), row.flag()};
                 });
    return summary;
}

void insert_score(Database& database, std::string_view table, const std::string& owner,
                  const world::Score& score) {
    database.run(fmt::format("INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?)", table),
                 {owner, std::int64_t{score.banked}, std::int64_t{score.kills}, std::int64_t{score.revives},
                  std::int64_t{score.damage}, std::int64_t{score.downs}});
}

void write(Database& database, const Save::Banked& haul) {
    database.run("INSERT INTO banked_hauls (cycle, land, player, amount, identity) "
                 "SELECT cycle, ?, ?, ?, ? FROM world",
                 {haul.land, haul.name, std::int64_t{haul.amount}, net::to_hex(haul.identity)});
    for (const Vec2 node : haul.nodes) {
        database.run("INSERT OR IGNORE INTO harvested_nodes (land, x, y) VALUES (?, ?, ?)",
                     {haul.land, std::int64_t{node.x}, std::int64_t{node.y}});
    }
}

void write(Database& database, const Save::Docked& docked) {
    database.run("UPDATE world SET cycle = ?", {std::int64_t{docked.cycle}});
    for (const std::string_view table : core::names("harvested_nodes", "scores", "summary", "summary_rows")) {
        database.run(fmt::format("DELETE FROM {}", table));
    }
    if (const std::optional<world::Summary>& summary = docked.summary) {
        database.run("INSERT INTO summary VALUES (?, ?, ?, ?)",
                     {std::int64_t{summary->cycle}, summary->land_name,
                      std::int64_t{summary->ended_chapter ? 1 : 0},
                      std::int64_t{summary->ended_campaign ? 1 : 0}});
        for (const world::SummaryRow& row : summary->rows) {
            insert_score(database, "summary_rows", row.name, row.score);
        }
    }
}

void write(Database& database, const Save::Paid& payment) {
    database.run("INSERT INTO payments (cycle, purchase, player, amount) SELECT cycle, ?, ?, ? FROM world",
                 {payment.purchase, payment.name, std::int64_t{payment.amount}});
}

void write(Database& database, const Save::Advanced& advanced) {
    const sim::Progress& campaign = advanced.campaign;
    database.run(
        "UPDATE campaign SET difficulty = ?, campaign = ?, chapter = ?, raids = ?, land = ?, raided = ?",
        {std::string(name_of(advanced.difficulty)), std::int64_t{campaign.campaign},
         std::int64_t{campaign.chapter}, std::int64_t{campaign.raids}, campaign.docked,
         std::int64_t{campaign.raided ? 1 : 0}});
    database.run("DELETE FROM docked_stage");
    if (const std::optional<sim::Stage>& stage = campaign.drawn) {
        database.run(
            "INSERT INTO docked_stage VALUES (?, ?, ?)",
            {std::int64_t{stage->campaign}, std::int64_t{stage->chapter}, std::int64_t{stage->prosperity}});
    }
    for (const ListTable& list : list_tables) {
        database.run(fmt::format("DELETE FROM {}", list.table));
        for (const std::string& id : campaign.*list.member) {
            database.run(fmt::format("INSERT INTO {} VALUES (?)", list.table), {id});
        }
    }
}

void write(Database& database, const Save::Player& player) {
    const std::string identity = net::to_hex(player.identity);
    for (const std::string_view table : core::names("players", "loadouts", "scores")) {
        database.run(fmt::format("DELETE FROM {} WHERE identity = ?", table), {identity});
    }
    if (!player.record) {
        return;
    }
    const PlayerRecord& record = *player.record;
    database.run("INSERT INTO players VALUES (?, ?, ?, ?, ?)",
                 {identity, record.name, record.share,
                  std::int64_t{record.last_seen.time_since_epoch().count()},
                  std::int64_t{record.last_cycle}});
    for (const std::string& purchase : record.loadout) {
        database.run("INSERT INTO loadouts VALUES (?, ?)", {identity, purchase});
    }
    if (record.score) {
        insert_score(database, "scores", identity, *record.score);
    }
}

void migrate_to_version_2(Database& database, std::span<const Admission> admitted) {
    database.run("ALTER TABLE banked_hauls ADD COLUMN identity TEXT");
    database.run("CREATE TEMP TABLE admitted (name TEXT, identity TEXT)");
    for (const Admission& entry : admitted) {
        database.run("INSERT INTO admitted VALUES (?, ?)", {entry.name, net::to_hex(entry.identity)});
    }
    database.run("UPDATE banked_hauls SET identity = sole.identity FROM (SELECT name, identity FROM admitted "
                 "GROUP BY name HAVING count(*) = 1) AS sole WHERE sole.name = player");
}

// Nothing could be spent before version 3, so each identity's share is all that it ever banked. With max() in
// a query, SQLite takes the bare columns from that row, which gives each player their latest name.
void migrate_to_version_3(Database& database) {
    for (const std::string_view table : version_3_tables) {
        database.run(table);
    }
    database.run("INSERT INTO campaign VALUES ('normal', 0, 0, 0, '', 0)");
    database.run("CREATE TEMP TABLE known AS SELECT rowid AS number, * FROM banked_hauls "
                 "WHERE length(identity) = 64 AND identity NOT GLOB '*[^0-9a-f]*'");
    database.run(
        "INSERT INTO players SELECT identity, player, total, CAST(strftime('%s', 'now') AS INTEGER), "
        "(SELECT cycle FROM world) FROM (SELECT identity, player, sum(amount) AS total, max(number) "
        "FROM known GROUP BY identity)");
    database.run("INSERT INTO scores SELECT identity, sum(amount), 0, 0, 0, 0 FROM known "
                 "WHERE cycle = (SELECT cycle FROM world) GROUP BY identity");
}

} // namespace

void create(Database& database, std::uint64_t seed) {
    for (const std::string_view table : version_2_tables) {
        database.run(table);
    }
    database.run("INSERT INTO world VALUES (?, 0)", {static_cast<std::int64_t>(seed)});
    migrate(database, 2, {});
}

void migrate(Database& database, std::int64_t version, std::span<const Admission> admitted) {
    if (version < 2) {
        migrate_to_version_2(database, admitted);
    }
    if (version < 3) {
        migrate_to_version_3(database);
    }
    database.run(fmt::format("PRAGMA user_version = {}", Save::version));
}

WorldProgress read(Database& database, std::int64_t version) {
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
    // A missing column is found now, and not when the first haul is banked or spent.
    database.run(fmt::format("SELECT cycle, land, player{} FROM banked_hauls LIMIT 0",
                             version > 1 ? ", identity" : ""));
    if (version < 3) {
        return progress;
    }
    database.run("SELECT cycle, purchase, player FROM payments LIMIT 0");
    progress.spent = database.integer("SELECT coalesce(sum(amount), 0) FROM payments");
    if (progress.spent < 0 || progress.spent > progress.bank) {
        database.fail("its payments come to more than was banked");
        return progress;
    }
    progress.bank -= progress.spent;
    read_campaign(database, progress);
    read_players(database, progress);
    progress.summary = read_last_summary(database);
    return progress;
}

void apply(Database& database, const Save::Change& change) {
    std::visit([&](const auto& kind) { write(database, kind); }, change);
}

} // namespace skerry::host::save_tables
