#pragma once

#include <string>

namespace skerry::view {

/// The panel that offers the host the invite, and says who can use it. The router may answer after the host
/// has copied the invite, so the panel comes back when there is news.
class InviteOffer {
public:
    /// Call this each frame. Once the game is `under_way`, only a change of address is worth an interruption.
    void update(const std::string& invite, const std::string& reach, bool under_way);
    /// With `on_pad`, its buttons name the gamepad's buttons that press them.
    void show(bool on_pad);
    /// Puts the invite on the clipboard, and closes the panel.
    void copy();

    bool is_open() const { return open_; }
    /// Whether the invite's addresses have changed since the host last closed the panel or first saw it.
    bool has_changed() const { return changed_; }
    void close() { open_ = changed_ = false; }

private:
    std::string invite_;
    std::string reach_;
    bool open_ = false;
    bool changed_ = false;
};

/// Returns the start of the server's sentence on who can reach it, without the causes and remedies.
std::string audience_in(const std::string& reach);
/// Writes who can reach the server, with the rest of its sentence folded away.
void write_reach(const std::string& reach);
/// Returns true if the button was pressed.
bool copy_invite_button(const std::string& invite, int parts = 1);

} // namespace skerry::view
