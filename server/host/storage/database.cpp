#include "server/host/storage/database.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <span>
#include <utility>

namespace skerry::host {
namespace {

/// These bytes of the header are its format versions: 1 with a rollback journal and 2 with a write-ahead log.
constexpr std::size_t format_versions_at = 18;
constexpr std::size_t format_versions_end = 20;

void clear_write_ahead_flag(std::span<char> bytes) {
    if (uses_write_ahead_log({bytes.data(), bytes.size()})) {
        std::fill(bytes.begin() + format_versions_at, bytes.begin() + format_versions_end, 1);
    }
}

void bind_parameters(sqlite3_stmt* statement, std::initializer_list<Database::Value> parameters) {
    int place = 0;
    for (const Database::Value& parameter : parameters) {
        ++place;
        if (const auto* const text = std::get_if<std::string>(&parameter)) {
            sqlite3_bind_text64(statement, place, text->data(), text->size(), nullptr, SQLITE_UTF8);
        } else {
            sqlite3_bind_int64(statement, place, std::get<std::int64_t>(parameter));
        }
    }
}

std::optional<Database::Row> row_of(sqlite3_stmt* statement) {
    Database::Row row;
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        const int type = sqlite3_column_type(statement, column);
        if (type == SQLITE_INTEGER) {
            row.emplace_back(std::int64_t{sqlite3_column_int64(statement, column)});
        } else if (type == SQLITE_TEXT) {
            row.emplace_back(reinterpret_cast<const char*>(sqlite3_column_text(statement, column)));
        } else {
            return std::nullopt;
        }
    }
    return row;
}

Database::Fault::Kind fault_kind_of(int status) {
    switch (status) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL: return Database::Fault::Kind::busy;
    case SQLITE_PERM:
    case SQLITE_NOMEM:
    case SQLITE_READONLY:
    case SQLITE_IOERR:
    case SQLITE_FULL:
    case SQLITE_CANTOPEN: return Database::Fault::Kind::system;
    default: return Database::Fault::Kind::content;
    }
}

} // namespace

bool uses_write_ahead_log(std::string_view header) {
    return header.size() >= format_versions_end && header[format_versions_end - 1] == 2;
}

Database::Database(const std::filesystem::path& file, Access access) : connection_(nullptr, sqlite3_close) {
    // A relative path could be taken for a URI.
    std::error_code ignored;
    open(std::filesystem::absolute(file, ignored).string().c_str(),
         access == Access::read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
}

Database::Database(std::string_view bytes) : connection_(nullptr, sqlite3_close) {
    open(":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (fault_ || bytes.empty()) {
        return;
    }
    auto* const copy = static_cast<char*>(sqlite3_malloc64(bytes.size()));
    if (copy == nullptr) {
        fault_ = {Fault::Kind::system, sqlite3_errstr(SQLITE_NOMEM)};
        return;
    }
    std::ranges::copy(bytes, copy);
    clear_write_ahead_flag({copy, bytes.size()});
    check(sqlite3_deserialize(connection_.get(), "main", reinterpret_cast<unsigned char*>(copy),
                              std::ssize(bytes), std::ssize(bytes),
                              SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
}

void Database::open(const char* name, int flags) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name, &connection, flags, nullptr);
    connection_.reset(connection);
    check(status);
    if (fault_) {
        return;
    }
    // Closing would otherwise fold a write-ahead log into a file that was only meant to be read.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    // A temporary table must not need a disk, which may be full or read-only.
    sqlite3_exec(connection, "PRAGMA temp_store = MEMORY", nullptr, nullptr, nullptr);
    // A save may have come from anyone, so its triggers and views are never run.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
}

void Database::check(int status) {
    if (status != SQLITE_OK && status != SQLITE_DONE) {
        fault_ = {fault_kind_of(status), sqlite3_errmsg(connection_.get())};
    }
}

std::vector<Database::Row> Database::run(std::string_view sql, std::initializer_list<Value> parameters) {
    std::vector<Row> rows;
    if (fault_) {
        return rows;
    }
    sqlite3_stmt* statement = nullptr;
    int status =
        sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
    if (status == SQLITE_OK) {
        bind_parameters(statement, parameters);
        status = sqlite3_step(statement);
    }
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        std::optional<Row> row = row_of(statement);
        if (!row) {
            break;
        }
        rows.push_back(std::move(*row));
    }
    if (status == SQLITE_ROW) {
        fault_ = {Fault::Kind::content, "a value is not a whole number"};
    } else {
        check(status);
    }
    sqlite3_finalize(statement);
    return fault_ ? std::vector<Row>{} : rows;
}

std::int64_t Database::integer(std::string_view sql) {
    const std::vector<Row> rows = run(sql);
    const auto* const value = rows.size() == 1 ? std::get_if<std::int64_t>(&rows.front().front()) : nullptr;
    if (value == nullptr && !fault_) {
        fault_ = {Fault::Kind::content, "a number is missing or repeated"};
    }
    return value == nullptr ? 0 : *value;
}

std::string Database::serialize() {
    if (fault_) {
        return {};
    }
    sqlite3_int64 size = 0;
    const std::unique_ptr<void, void (*)(void*)> image(sqlite3_serialize(connection_.get(), "main", &size, 0),
                                                       sqlite3_free);
    if (!image) {
        // An empty database has no image either.
        if (size != 0) {
            fault_ = {Fault::Kind::system, sqlite3_errmsg(connection_.get())};
        }
        return {};
    }
    std::string bytes(static_cast<const char*>(image.get()), static_cast<std::size_t>(size));
    clear_write_ahead_flag(bytes);
    return bytes;
}

void Database::fail(std::string_view why) {
    if (!fault_) {
        fault_ = {Fault::Kind::content, std::string(why)};
    }
}

std::optional<Database::Fault> Database::take_fault() {
    return std::exchange(fault_, std::nullopt);
}

} // namespace skerry::host
