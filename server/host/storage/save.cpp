#include "server/host/storage/save.hpp"

#include "server/host/storage/save_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::host {
namespace {

/// This spells "SKRY", and tells a save from any other SQLite file.
constexpr std::int64_t application_id = 0x534B5259;

Error damage(std::string_view cause) {
    return {fmt::format("is damaged ({})", cause)};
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
    save_tables::create(database, seed);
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
    save.progress_ = save_tables::read(database, save.version_);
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
    save_tables::migrate(database, version_, admitted);
    return save_in(database);
}

Result<Save> Save::with(std::span<const Change> changes) const {
    SKERRY_ASSERT(is_current());
    if (changes.empty()) {
        return *this;
    }
    Database database{std::string_view(bytes_)};
    for (const Change& change : changes) {
        save_tables::apply(database, change);
    }
    return save_in(database);
}

} // namespace skerry::host
