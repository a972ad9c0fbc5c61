// Shows which tests reload a page, or read its storage, without waiting for a save.

/** Makes each write of the context's pages wait `ms` behind another, as on a busy disk. */
export const slowStorage = (context, ms) =>
  context.addInitScript((delay) => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (stores, mode, ...rest) {
      if (mode === "readwrite") {
        const [ahead, end] = [transaction.call(this, stores, mode), performance.now() + delay];
        const hold = () => performance.now() < end && (ahead.objectStore(ahead.objectStoreNames[0]).get("").onsuccess = hold);
        hold();
      }
      return transaction.call(this, stores, mode, ...rest);
    };
  }, ms);
