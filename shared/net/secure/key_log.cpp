#include "shared/net/secure/key_log.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/platform/private_file.hpp"

#include <fstream>

namespace skerry::net {

bool KeyLog::holds_something_else(const std::filesystem::path& file) {
    // A pipe or a terminal holds nothing to spoil, and must not be read.
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) {
        return false;
    }
    constexpr std::string_view label = "SKERRY_KEYS_";
    std::string start(label.size(), '\0');
    std::ifstream stream(file);
    start.resize(stream.read(start.data(), std::ssize(start)).gcount());
    return !label.starts_with(start);
}

Result<KeyLog> KeyLog::open(const std::filesystem::path& file) {
    if (holds_something_else(file)) {
        return Error{file.string() +
                     " is not a key log, so no keys will be added to it. Give --keylog another file"};
    }
    if (!file.empty()) {
        if (const auto made = platform::append_privately(file, ""); !made) {
            return made.error();
        }
    }
    KeyLog log;
    log.file_ = file;
    return log;
}

void KeyLog::write(const SessionKeys& keys) const {
    if (file_.empty()) {
        return;
    }
    const std::string line = "SKERRY_KEYS_1 " + to_hex(keys.client_ephemeral) + " " + to_hex(keys.to_server) +
                             " " + to_hex(keys.to_client) + "\n";
    // The file could be written when it was opened. If the disk has filled since, the game matters more.
    static_cast<void>(platform::append_privately(file_, line));
}

} // namespace skerry::net
