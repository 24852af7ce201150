#include "Console.h"
#include "Parser.h"

int main(int argc, char** argv) {
    using namespace longtail::cli;
    try {
        const std::vector<Command> commands = allCommands();
        const Command* command = parseCommandLine(commands, {argv + 1, argv + argc});
        return command == nullptr ? 0 : command->run();
    } catch (const UsageError& error) {
        printError(std::string(error.what()) + " (see --help)");
        return 2;
    } catch (const std::bad_alloc&) {
        printError("there is not enough memory");
    } catch (const std::exception& error) {
        printError(error.what());
    }
    return 1;
}
