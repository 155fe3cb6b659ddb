#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;

namespace skerry::host {

/// A SQLite connection. After one statement fails the rest do nothing, so a run of them is checked once.
class Database {
public:
    using Value = std::variant<std::int64_t, std::string>;
    using Row = std::vector<Value>;

    enum class Access : std::uint8_t { read_only, read_write };

    struct Fault {
        enum class Kind : std::uint8_t {
            content, ///< The database is not what the statement expects, or is no database.
            busy,    ///< Another connection has it locked.
            system,  ///< The cause is permissions, the disk or memory.
        };

        Kind kind{};
        std::string message;
    };

    /// Opens an existing file, and never makes one.
    Database(const std::filesystem::path& file, Access access);
    /// Makes a database in memory from the bytes of a file. With no bytes, the database is empty.
    explicit Database(std::string_view bytes);

    /// Runs one statement. It fails if the rows hold anything but integers and text.
    std::vector<Row> run(std::string_view sql, std::initializer_list<Value> parameters = {});
    /// Runs a statement that must give exactly one integer.
    std::int64_t integer(std::string_view sql);
    /// Returns the whole database as the bytes of a file that needs no write-ahead log.
    std::string serialize();

    /// Reports that what was read makes no sense, unless there is a fault already.
    void fail(std::string_view why);
    /// Returns the first fault since the last call, and clears it.
    std::optional<Fault> take_fault();

private:
    void open(const char* name, int flags);
    void check(int status);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::optional<Fault> fault_;
};

/// Returns whether a database that starts with these bytes keeps its latest commits in a write-ahead log.
bool uses_write_ahead_log(std::string_view header);

} // namespace skerry::host
