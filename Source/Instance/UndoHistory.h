// Undo and redo.
#pragma once

#include "Instance/Document.h"

#include <deque>

namespace longtail {

/// Keeps a hundred steps, or fewer where their responses would take more than half a gigabyte.
class UndoHistory {
public:
    /// Before a change.
    void remember(const Document& present);

    /// The document to go to, if there is one that differs from the present.
    std::optional<Document> undo(const Document& present) { return move(past_, future_, present); }
    std::optional<Document> redo(const Document& present) { return move(future_, past_, present); }

    bool canUndo() const { return !past_.empty(); }
    bool canRedo() const { return !future_.empty(); }

private:
    using Steps = std::deque<Document>;
    static std::optional<Document> move(Steps& from, Steps& to, const Document& present);

    Steps past_;
    Steps future_;
};

} // namespace longtail
