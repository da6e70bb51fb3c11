# English words by which steps, issues and records are matched.

# Words that point at a problem without saying which.
vague: >-
  problem issue trouble thing matter case ticket fault question request complaint situation earlier last time week
  yesterday today day ago other previous same one update news status report reported told mention mentioned said say
  call calling called contact contacted chat happen happened work working help stuff business follow following
  problema asunto incidencia caso tema anterior semana ayer hoy

# Words for an order, or for what goes wrong with one on its way.
order: order parcel package delivery delivered arrive arrived shipment shipping shipped courier tracking purchase
  pedido paquete entrega envío llegado

# Words that say that something fails without saying what.
failing: >-
  broken broke break fail failing failed wrong bad worse stop stopped dead stuck luck joy persist persists continue
  continues came come comes start started spoke soon unfortunately show shows showing says error message code
  morning night evening since slow fix fixed

# Words that say when or how often a deed was done, and not to what.
when: >-
  monday tuesday wednesday thursday friday saturday sunday weekend yesterday today tonight morning afternoon evening
  night week month day hour minute last earlier ago time two three four five several couple few many properly
  completely fully whole thing bit lot myself

# Words in a request for an action that name no item.
acting: >-
  money cash refund payment card account label return item product goods stuff amount price cost cent penny full whole
  wrong size colour color quality box mind way end post mail

# Regular expressions for what may be asked of an order.
details:
  total: how much|cost|total|price|paid|pay|charged?|amount|cuánto|importe|precio
  tracking: tracking|track (number|id|code)|seguimiento
  ship_to: address|(shipped|sent|going|delivered|shipping) to|dirección
  placed_on: when did (i|we) (order|place|buy)|when was .* (placed|ordered|bought)|order date
  items: what('s| is| was) in|what did (i|we) (buy|order|get)|what (i|we) (bought|ordered)|(which|what) items|contains?
own_orders: (my|our|mis) (\w+ )?(orders|purchases|pedidos)|(have|did) (i|we) (ordered|bought|order|buy)
whereabouts: where|status|news|update|happening|happened|on its way|dispatched|chasing|dónde

plan: plan tier package membership subscription
several: orders all list everything appointments subscriptions

# Ways of naming the same deed.
deeds:
  - restart, reboot, power cycle, power-cycle, off and on, off and back on, off then on, back on, on again, bounce,
    relaunch, reopen, unplug, replug, power off, power down, shut down, turn off, switch off, force quit, force close,
    reiniciar, reinicié, reinicia, reinicie, reiniciado
  - reset, restore, wipe
  - update, upgrade, latest, newest, patch, flash, actualizar, actualicé, actualiza, actualice, actualizado
  - reinstall, re-install, uninstall, redownload, re-download
  - rotate, regenerate, reissue, renew, roll, generate, new key, new credential, new token, new secret
  - change, switch, swap, replace, different, another, new, fresh, cambiar, cambié, cambia, cambie, cambiado
  - clean, clear, rinse, wash, unblock, unclog, empty, flush, scrub, delete, purge, limpiar, limpié, limpia, limpie,
    limpiado
  - check, verify, confirm, make sure, ensure, inspect, look at, test, double-check
  - allow, whitelist, allowlist, permit, unblock, open up
  - sign out, log out, logout, sign in again, log in again, sign back, log back, relog, logged out, signed out
  - pair, re-pair, reconnect, unpair, disconnect, forget
  - charge, recharge
  - move, reposition, relocate, closer
  - enable, turn on, switch on, activate
  - disable, turn off, switch off, deactivate
  - call, ring, rang, phone, contact, ask, speak, spoke
  - refresh, reload
  - remove, take out, took out, pull, reseat, reinsert
