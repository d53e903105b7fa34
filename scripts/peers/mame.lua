-- Runs inside MAME, started by mame.py. Runs each program of jobs.lua from reset, and prints cycles, the answer
-- and CPU time. To count cycles, a hook feeds the core its code and so sees every fetch. At full speed the code
-- is in the machine's own memory, and the script only looks in between video frames.

local cpu_name, full_speed, jobs = dofile("jobs.lua")
local machine = manager.machine
local cpu = machine.devices[":adsp"] or machine.devices[":maincpu"]
local program = cpu.spaces.program

local function item(device, name) return emu.item(device.items["0/" .. name]) end

-- This is global, because MAME removes a hook that nothing refers to.
hooks = {}

-- Each board has: the `clocks` in a cycle; the range of its `code`; `prepare`, called once; `store`, for a cell of
-- code; `reset`; `answer`; and, if it switches banks, their `window` and `bank`, which gives the one selected.
local boards = {}

local motorola = {
    code = { 0x8000, 0xFFFF },
    store = function(address, byte) program:write_u8(address, byte) end,
    answer = function(address) return program:read_u8(address) << 8 | program:read_u8(address + 1) end,
    reset = function(job)
        cpu.state.PC.value = job.code[0xFFFE] << 8 | job.code[0xFFFF]
        cpu.state.CC.value, cpu.state.WAI.value = 0xD0, 0
    end,
}
motorola.__index = motorola

-- A Hitachi Basic Master Jr has RAM up to AFFF.
boards["6800"] = setmetatable({ clocks = 1, prepare = function() end }, motorola)

-- A Tandy MC-10 with the MCX-128 cartridge can have RAM everywhere but at BF00-BFFF.
boards["6801"] = setmetatable({
    clocks = 4,
    prepare = function()
        program:write_u8(0xBF00, 2)
        program:write_u8(0xBF01, 3)
    end,
    window = { 0x8000, 0xBFFF },
    bank = function() return program:read_u8(0x7F00) end,
}, motorola)

-- Card Line has an 80C32 with 64 KiB of code and 8 KiB of external RAM.
boards["8051"] = {
    clocks = 12,
    code = { 0, 0xFFFF },
    prepare = function() end,
    store = function(address, byte) machine.memory.regions[":maincpu"]:write_u8(address, byte) end,
    answer = function(address) return cpu.spaces.io:read_u8(address + 1) << 8 | cpu.spaces.io:read_u8(address) end,
    reset = function() cpu.state.PC.value, cpu.state.PSW.value = 0, 0 end,
}

-- Magic the Gathering has an ADSP-2181 beside its main CPU, but no data memory below 0400: hooks stand in for it.
local hooked_accesses = 0
boards["adsp21xx"] = {
    clocks = 1,
    code = { 0, 0x3FFF },
    prepare = function()
        local low = {}
        hooks.read = cpu.spaces.data:install_read_tap(0, 0x3FF, "low", function(address)
            hooked_accesses = hooked_accesses + 1
            return low[address]
        end)
        hooks.write = cpu.spaces.data:install_write_tap(0, 0x3FF, "low", function(address, word)
            hooked_accesses = hooked_accesses + 1
            low[address] = word
        end)
    end,
    store = function(address, word) program:write_u32(address, word) end,
    answer = function(address) return cpu.spaces.data:read_u16(address) end,
    reset = function(job)
        for address, word in pairs(job.data) do cpu.spaces.data:write_u16(address, word) end
        -- A program that went astray may have left the stacks loaded and a loop open.
        for name in ("PC MSTAT PMOVLAY PCSP CNTRSP STATSP LOOPSP"):gmatch("%S+") do cpu.state[name].value = 0 end
        cpu.state.SSTAT.value = 0x55
        item(cpu, "m_loop"):write(0, 0xFFFF)
    end,
    window = { 0x2000, 0x3FFF },
    bank = function() return cpu.state.PMOVLAY.value end,
}

local board = boards[cpu_name]

-- The CPU is overclocked, so that the rest of the machine costs next to nothing. A halted program spins until the
-- next video frame, so short programs want a lower rate. Both divide MAME's attoseconds evenly.
local CYCLES_PER_SECOND = full_speed and 250000000 or 4000000

local function now()
    return { cycles = emu.time() * CYCLES_PER_SECOND, seconds = os.clock(), hooked = hooked_accesses }
end

-- Returns the last moment between frames before the halt, or nothing if the program went astray.
local function run_to_halt(job)
    local began = now()
    local last = began
    board.reset(job)
    while last.cycles - began.cycles < job.cycle_limit do
        coroutine.yield()
        if cpu.state.PC.value == job.halt then return last end
        last = now()
    end
end

local function outcome(job, first, last)
    if not (first and last) then return "astray" end
    local cycles = math.floor(last.cycles - first.cycles + 0.5)
    return ("%d %d %f"):format(cycles, board.answer(job.result), last.seconds - first.seconds)
end

local function count_cycles(job)
    local start, stop
    hooks.code = program:install_read_tap(board.code[1], board.code[2], "code", function(address)
        if address == job.start then start = start or now() end
        if address == job.stop and start then stop = stop or now() end
        if job.bank_mask ~= 0 and address >= board.window[1] and address <= board.window[2] then
            address = (board.bank() & job.bank_mask) << 16 | address
        end
        return job.code[address] or 0
    end)
    local halted = run_to_halt(job)
    hooks.code:remove()
    return outcome(job, start, halted and stop)
end

local function time_at_full_speed(job)
    for address, cell in pairs(job.code) do board.store(address, cell) end
    local first = now()
    local last = run_to_halt(job)
    assert(not last or last.hooked - first.hooked <= (last.cycles - first.cycles) / 10000,
        "the program keeps data below 0400, where hooks slow MAME down")
    return outcome(job, first, last)
end

-- MAME recomputes a device's clock when it loads a saved state.
local function overclock()
    item(cpu, "m_unscaled_clock"):write(0, CYCLES_PER_SECOND * board.clocks)
    machine:save("overclocked")
    coroutine.yield()
    coroutine.yield()
    machine:load("overclocked")
    coroutine.yield()
    coroutine.yield()
end

local other_cpu = machine.devices[":mips"]
if other_cpu then
    item(other_cpu, "m_suspend"):write(0, 1)
    item(other_cpu, "m_nextsuspend"):write(0, 1)
end

-- This resumes once for each video frame.
local main = coroutine.create(function()
    overclock()
    board.prepare()
    local run = full_speed and time_at_full_speed or count_cycles
    for _, job in ipairs(jobs) do print("outcome " .. run(job)) end
end)

-- MAME 0.251 can crash while it tears down hooks, so the script ends the process itself.
emu.register_frame_done(function()
    local fine, message = coroutine.resume(main)
    if not fine then io.stderr:write(message, "\n") end
    if coroutine.status(main) == "dead" then os.exit(fine and 0 or 1) end
end)
