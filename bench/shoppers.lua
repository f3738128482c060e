-- Shoppers for wrk. Arguments: the workload, the storefront key, a name for this run, the hot product's id, and a seed.
local ffi = require("ffi")
ffi.cdef("int getpid(void); int kill(int pid, int signal);")

local PRODUCTS, SELL_OUT_BUYERS, SIGINT = 10000, 20000, 2
local workload, run, hot, headers
local buyers, waits_owed, unpaid, worker = 0, 0, {}, nil
placed, paid, sold_out, failed = 0, 0, 0, 0

local baskets = {
  baskets = function()
    return { math.random(PRODUCTS), math.random(PRODUCTS), math.random(PRODUCTS) }
  end,
  -- Four in five orders want one of five products.
  skewed = function()
    return { math.random(math.random(5) == 1 and PRODUCTS or 5) }
  end,
}

function setup(thread)
  worker = thread
end

function init(args)
  workload, run, hot = args[1], args[3], args[4]
  headers = { Authorization = "Bearer " .. args[2], ["Content-Type"] = "application/json" }
  math.randomseed(tonumber(args[5]) or 1)
  if workload == "queued" then
    headers.Prefer = "respond-async"
  end
  if workload == "patient" then
    -- For each 503, one client waits a second. wrk does not say which client is asking.
    delay = function()
      local owed = math.min(waits_owed, 1)
      waits_owed = waits_owed - owed
      return 1000 * owed
    end
  end
end

function request()
  local order = table.remove(unpaid)
  if order then
    local notice = '{"reference":"pay-' .. order .. '","amount":100,"outcome":"SUCCEEDED"}'
    return wrk.format("POST", "/api/v1/orders/" .. order .. "/payments", headers, notice)
  end
  local lines = baskets[workload] and baskets[workload]() or { hot }
  for i, product in ipairs(lines) do
    lines[i] = '{"productId":' .. product .. ',"quantity":1}'
  end
  buyers = buyers + 1
  headers["Idempotency-Key"] = run .. buyers
  local body = '{"customerId":"' .. math.random(1e6) .. run .. '","items":[' .. table.concat(lines, ",") .. "]}"
  return wrk.format("POST", "/api/v1/orders", headers, body)
end

function response(status, _, body)
  if status == 201 or status == 202 then
    placed = placed + 1
    if workload == "pay" then
      table.insert(unpaid, body:match('"id":"(.-)"'))
    end
  elseif status == 200 then
    paid = paid + 1
  elseif workload == "sell-out" and body:find("OUT_OF_STOCK") then
    sold_out = sold_out + 1
    if placed + sold_out == SELL_OUT_BUYERS then
      ffi.C.kill(ffi.C.getpid(), SIGINT)
    end
  else
    failed, waits_owed = failed + 1, waits_owed + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"placed":%d,"paid":%d,"sold_out":%d,"failed":%d,"seconds":%f,"p50":%f,"p99":%f}',
    worker:get("placed"), worker:get("paid"), worker:get("sold_out"),
    worker:get("failed") + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
