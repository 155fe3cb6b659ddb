#include "shared/net/key_log.hpp"

#include "shared/net/crypto.hpp"
#include "shared/net/private_file.hpp"

namespace skerry::net {

Result<KeyLog> KeyLog::open(const std::filesystem::path& file) {
    if (!file.empty()) {
        if (const auto made = append_privately(file, ""); !made) {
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
    static_cast<void>(append_privately(file_, line));
}

} // namespace skerry::net
